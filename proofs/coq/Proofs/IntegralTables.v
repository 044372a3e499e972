(* The rules of integration on the line, and the integrals of Gauss, Euler and Student. *)
From Pbsym Require Import Statements Basics Integration Derivatives RadonNikodym.
From mathcomp Require Import fsbigop ring lra ftc gauss_integral.
Set Implicit Arguments. Unset Strict Implicit.

(** * Substitution *)

Section Substitution.
Context {R : realType}.
Notation line := (xlebesgue : meas R R).

Lemma line_mass (A : set R) : measurable A -> line A = lebesgue_measure A.
Proof.
have [m mE] := meas_exists (sigma_finiteT (@lebesgue_measure R)).
move: A; apply: (@getPex _ [set mu : meas R R | forall A, measurable A -> mu A = lebesgue_measure A]).
by exists (@Meas R _ R m (mass0 m) (mass_ge0 m) (@mass_additive _ _ _ m) (mass_sigma_finite m) (mass_elsewhere m)).
Qed.
(* The library's measure lives on a copy of the line, which has the same simple functions. *)
Import HBNNSimple.
Lemma line_integral (D : set R) f : (\int[line]_(u in D) f u = \int[lebesgue_measure]_(u in D) f u)%E.
Proof.
have same (h : R -> R) : measurable_fun setT h -> sintegral line h = sintegral lebesgue_measure h.
  by move=> mh; apply: eq_fsbigr => y _; rewrite line_mass//; exact: xmeasurable_preimage mh (measurable_set1 y).
have sups (g : R -> \bar R) :
    [set sintegral line h | h in [set h : {nnsfun R >-> R} | forall u, ((h u)%:E <= g u)%E]] =
    [set sintegral lebesgue_measure h | h in
      [set h : {nnsfun measurableTypeR R >-> R} | forall u, ((h u)%:E <= g u)%E]].
  apply/seteqP; split => _ [[h [[mh] [fh] [h0]]] hg <-].
    by unshelve eexists (@NonNegSimpleFun.Pack _ (measurableTypeR R) R h _); [do !split|exact: hg|exact/esym/same].
  by unshelve eexists (@NonNegSimpleFun.Pack _ R R h _); [do !split|exact: hg|exact: same].
by congr (ereal_sup _ - ereal_sup _)%E; exact: sups.
Qed.

(* G has the inverse H and the absolute slope r, where r is positive. *)
Variables G H r : R -> R.
Hypotheses (mG : measurable_fun setT G) (mH : measurable_fun setT H) (mr : measurable_fun setT r).
Hypotheses (r0 : forall u, 0 <= r u) (HK : cancel H G) (GK : forall u, 0 < r u -> H (G u) = u).
Hypothesis rH : forall t, 0 < r (H t).
Hypothesis lengths : forall a b, a < b -> (\int[line]_(u in G @^-1` `]a, b]) (r u)%:E = (b - a)%:E)%E.
Let nu := xwith_density line (fun u => fin (r u)).
Let dens : is_density nu line r. Proof. exact: weighted_density. Qed.

Let image (B : set R) : measurable B -> line B = nu (G @^-1` B).
Proof.
move=> mB; rewrite line_mass//; have mG' : @measurable_fun _ _ R (measurableTypeR R) setT G := mG.
apply: (@lebesgue_stieltjes_measure_unique R idfun (pushforward nu mG')) mB.
move=> _ /ocitvP[->|[[a b] /= ab ->]]; first by rewrite !measure0.
have [_ _ E] := dens; rewrite [RHS]E; last exact: xmeasurable_preimage.
by rewrite lengths// -[LHS]/(lebesgue_measure `]a, b]) lebesgue_measure_itv /= lte_fin ab.
Qed.

Let ae_forward (Q : R -> Prop) : {ae line, forall t, Q t} -> {ae line, forall u, 0 < r u -> Q (G u)}.
Proof.
move=> [N [mN N0 sub]]; apply/(density_ae dens); exists (G @^-1` N).
by split => [||u /sub//]; [exact: xmeasurable_preimage|rewrite /= -image].
Qed.

Let ae_backward (Q : R -> Prop) : {ae line, forall u, Q u} -> {ae line, forall t, Q (H t)}.
Proof.
move=> [N [mN N0 sub]]; have mHN := xmeasurable_preimage mH mN; exists (H @^-1` N); split => // [|t /sub//].
have mGHN := xmeasurable_preimage mG mHN; rewrite /= image//; apply/(negligibleP nu mGHN).
have : {ae nu, forall u, ~ N (H (G u))}.
  by apply/(density_ae dens); exists N; split => // u /= /not_implyP[/GK -> /contrapT].
by apply: negligibleS => u ?; apply.
Qed.

(* No measurability is asked of phi: if it fails, both sides are undefined. *)
Lemma substitution (phi f : R -> ext R) :
  (forall u, f u = if 0 < r u then xmul (fin (r u)) (phi (G u)) else fin 0) -> xintegral line f = xintegral line phi.
Proof.
move=> fE; have [[g [mg pg]]|none] := EM (exists g, measurable_fun setT g /\ {ae line, forall t, phi t = Def (g t)}).
  have mgG := measurableT_comp mg mG.
  rewrite (xintegral_ae pg) (@xintegral_ae _ _ _ _ f (fun u => Def (g (G u) * (r u)%:E)%E)); last first.
    apply: filterS (ae_forward pg) => u; rewrite fE lt_def r0 andbT; case: eqP => [->|/eqP ru ->//].
      by rewrite mule0.
    by rewrite xmul_fin_Def// muleC.
  rewrite !xintegral_Def//; last by apply: emeasurable_funM => //; exact/measurable_EFinP.
  have [<- <-] := density_integral_parts dens mgG.
  rewrite !(ge0_integral_change mG image)//; [|exact: measurable_funeneg|exact: measurable_funepos].
  by congr (xsub (Def _) (Def _)); apply: eq_integral => w _; rewrite ?funeposE ?funenegE.
rewrite !xintegral_undefined// => -[g [mg fg _]]; apply: none; first by exists g.
exists (fun t => ((r (H t))^-1%:E * g (H t))%E); split.
  apply: emeasurable_funM; last exact: measurableT_comp.
  exact: measurable_EFin_on (measurableT_comp (measurable_inverse mr r0) mH).
apply: filterS (ae_backward fg) => t; rewrite fE rH HK; have /lt0r_neq0 rt := rH t.
by case: (phi t) => // a; rewrite xmul_fin_Def// => -[<-]; rewrite muleA -EFinM mulVf// mul1e.
Qed.
End Substitution.

Lemma measurable_log {R : realType} : measurable_fun setT (@ln R).
Proof.
rewrite -(setUv [set 0]); apply/measurable_funU => //; first exact: measurableC.
by split; [exact: measurable_fun_set1|exact: measurable_ln].
Qed.
(* The power a - 1 on the positive half-line, as in Euler's integrals. *)
Definition ramp {R : realType} (a u : R) := if 0 < u then u `^ (a - 1) else 0.
Lemma ramp_ge0 {R : realType} (a u : R) : 0 <= ramp a u.
Proof. by rewrite /ramp; case: ifP; rewrite ?powR_ge0. Qed.
Lemma measurable_ramp {R : realType} (a : R) : measurable_fun setT (ramp a).
Proof. by apply: measurable_fun_ifT => //; exact: measurable_fun_ltr. Qed.
(* Measurability, and positivity, of a real expression by its form. *)
Ltac measurable_form := lazymatch goal with |- measurable_fun _ ?h => lazymatch eval cbv beta in (fun u => h u) with
  | fun=> ?c => exact: measurable_cst
  | fun u => u => exact: measurable_id
  | fun u => u.1 => exact: measurable_fst
  | fun u => u.2 => exact: measurable_snd
  | fun u => @?f u + @?g u => apply: (@measurable_funD _ _ _ _ f g); measurable_form
  | fun u => @?f u * @?g u => apply: (@measurable_funM _ _ _ _ f g); measurable_form
  | fun u => @?f u ^+ 2 => apply: (@measurable_funM _ _ _ _ f f); measurable_form
  | fun u => - @?f u => apply: (measurableT_comp (g := f) (@oppr_measurable _ setT)); measurable_form
  | fun u => expR (@?f u) => apply: (measurableT_comp (g := f) (@measurable_expR _)); measurable_form
  | fun u => ramp ?a (@?f u) => apply: (measurableT_comp (g := f) (measurable_ramp a)); measurable_form
  | fun u => @?f u `^ ?a => apply: (measurableT_comp (g := f) (measurable_powR a)); measurable_form
  end end.
Ltac nonnegative := move=> *; do ![exact: ramp_ge0|exact: expR_ge0|exact: powR_ge0|apply: mulr_ge0].

Lemma xdivE {R : realType} (a : ext R) (y : R) : y != 0 -> xdiv a (fin y) = xmul (fin y^-1) a.
Proof. by rewrite /xdiv => /negPf ->; case: a => // -[b| |] /=; rewrite 1?mulrC// orbF muleC. Qed.

Theorem axiom_linear_substitution : Axiom_linear_substitution.
Proof.
move=> R s phi x s0; have {}s0 : s != 0 by apply: contra_notN s0 => /eqP ->.
have ns : 0 < `|s| by rewrite normr_gt0.
rewrite -[in RHS](@substitution _ (fun u => s * (u - x)) (fun t => t / s + x) (fun=> `|s|) _ _ _ _ _ _ _ _
  (fun t => phi (fin t)) (fun u => xmul (fin `|s|) (phi (fin (s * (u - x))))))//; try by measurable_form.
- rewrite xintegral_scale; last by right; rewrite gt_eqF.
  have nz := lt0r_neq0 ns; rewrite xdivE//; case: xintegral => // a.
  by rewrite !xmul_fin_Def ?invr_neq0// muleA -EFinM mulVf// mul1e.
- by move=> t; field.
- by move=> u _; field.
- move=> a b ab; have [neg|pos] : s < 0 \/ 0 < s by apply/orP; rewrite -neq_lt.
    rewrite (_ : _ @^-1` _ = `[b / s + x, a / s + x[%classic); last first.
      by apply/funext => u; rewrite /= !in_itv /= -lerBrDr -ltrBlDr ler_ndivrMr// ltr_ndivlMr// mulrC andbC.
    rewrite line_integral integral_cst//= lebesgue_measure_itv /= lte_fin ltrD2r ltr_nM2r ?invr_lt0// ab.
    by rewrite -EFinM ltr0_norm//; congr EFin; field.
  rewrite (_ : _ @^-1` _ = `]a / s + x, b / s + x]%classic); last first.
    by apply/funext => u; rewrite /= !in_itv /= -ltrBrDr -lerBlDr ltr_pdivrMr// ler_pdivlMr// mulrC.
  rewrite line_integral integral_cst//= lebesgue_measure_itv /= lte_fin ltrD2r ltr_pM2r ?invr_gt0// ab.
  by rewrite -EFinM gtr0_norm//; congr EFin; field.
- by move=> u; rewrite ns.
Qed.

Lemma integral_derivative {R : realType} (F f : R -> R) (a b : R) : a < b ->
  (forall u, a <= u <= b -> is_derive u 1 F (f u)) -> {within `[a, b], continuous f} ->
  (\int[lebesgue_measure]_(u in `[a, b]) (f u)%:E = (F b - F a)%:E)%E.
Proof.
move=> ab dF cf; have inner u : u \in `]a, b[ -> is_derive u 1 F (f u) by rewrite in_itv /= => ?; apply: dF; lra.
apply: continuous_FTC2 => // [|u /inner[_]]; last by rewrite derive1E.
split => [u /inner[]//||]; [apply: cvg_at_right_filter|apply: cvg_at_left_filter].
all: by apply: is_derive_continuous (dF _ _); lra.
Qed.

Theorem axiom_logarithmic_substitution : Axiom_logarithmic_substitution.
Proof.
move=> R phi; have rE (u : R) : 0 < u -> ramp 0 u = u^-1 by move=> u0; rewrite /ramp u0 sub0r powR_inv1// ltW.
have r0 (u : R) : (0 < ramp 0 u) = (0 < u).
  by have [u0|u0] := boolP (0 < u); [rewrite rE// invr_gt0|rewrite /ramp (negPf u0) ltxx].
apply: (@substitution _ (@ln R) expR (ramp 0) measurable_log (@measurable_expR _) (measurable_ramp 0) (ramp_ge0 0)).
- exact: expRK.
- by move=> u; rewrite r0; exact: lnK.
- by move=> t; rewrite r0 expR_gt0.
- move=> a b ab; have pos u : expR a <= u -> 0 < u := lt_le_trans (expR_gt0 a).
  transitivity (\int[lebesgue_measure]_(u in `]expR a, expR b]) (ramp 0 u)%:E)%E.
    rewrite line_integral integral_mkcond [RHS]integral_mkcond; apply: eq_integral => u _; rewrite !patchE.
    have [u0|u0] := boolP (0 < u); last by rewrite /ramp (negPf u0) !if_same.
    congr (if _ then _ else _); apply: asbool_equiv_eq.
    by rewrite /= !in_itv /= -ltr_expR -(ler_expR (ln u)) lnK.
  rewrite integral_itv_obnd_cbnd; last exact: measurable_funTS (measurable_ramp 0).
  under eq_integral => u /set_mem/andP[/pos/rE -> _] do [].
  rewrite -[in RHS](expRK a) -[in RHS](expRK b); refine (@integral_derivative _ (@ln R) GRing.inv _ _ _ _ _).
  + by rewrite ltr_expR.
  + by move=> u /andP[/pos/is_derive1_ln].
  + by apply: continuous_in_subspaceT => u /set_mem/andP[/pos/lt0r_neq0 u0 _]; exact: inv_continuous.
- move=> u; rewrite r0 xiteE xlt_fin asboolb; case: ifP => // u0; by rewrite rE// /xlog u0 xdivE ?gt_eqF.
Qed.

Theorem axiom_fundamental_theorem : Axiom_fundamental_theorem.
Proof.
move=> R x y phi psi; rewrite xlt_fin => xy dphi dpsi; pose F u := real (phi (fin u)); pose f u := real (psi (fin u)).
have fE u : x <= u <= y -> psi (fin u) = fin (f u) /\ {for u, continuous f}.
  by move=> /andP/dpsi/xfiniteP[z /xderivativeP[/nbhs_singleton ? /is_derive_continuous]].
have FE u : x <= u <= y -> phi (fin u) = fin (F u) /\ is_derive u 1 F (f u).
  by move=> /[dup]/fE[+ _] /andP/dphi => -> /xderivativeP[/nbhs_singleton].
have cf : {within `[x, y], continuous f} by apply: continuous_in_subspaceT => u /set_mem/fE[].
have int : lebesgue_measure.-integrable `]x, y[ (EFin \o f).
  apply: integrableS (continuous_compact_integrable (@segment_compact _ x y) cf) => //; exact: subset_itv_oo_cc.
rewrite (FE x _).1 ?(FE y _).1; [|lra..].
rewrite (@eq_xintegral _ _ _ _ _ (fun u => Def (((EFin \o f) \_ `]x, y[) u))) => [|u]; last first.
  rewrite patchE xiteE !xlt_fin mem_setE in_itv /= asbool_and !asboolb.
  by case: ifP => // ?; rewrite (fE u _).1//; lra.
rewrite xintegral_integrable.
  rewrite -integral_mkcond line_integral -(@integral_itv_bndoo _ _ _ _ true false).
    by rewrite (integral_derivative xy (fun u xuy => (FE u xuy).2) cf).
  by have /measurable_EFinP := measurable_int _ int.
have mi : measurable (`]x, y[ : set (measurableTypeR R)) by exact: measurable_itv.
have /integrableP ? := (integrable_mkcond _ mi).1 int.
by apply/integrableP; rewrite line_integral.
Qed.

(** * The area under a real function *)

Section Area.
Context {R : realType}.
Implicit Types (f g : R -> R) (A B : \bar R) (a b c k s u : R).
Definition area f := xintegral xlebesgue (fun u => fin (f u)).

Lemma areaE f : measurable_fun setT f -> (forall u, 0 <= f u) -> area f = Def (\int[xlebesgue]_u (f u)%:E)%E.
Proof. by move=> mf f0; apply: xintegral_ge0 => //; exact/measurable_EFinP. Qed.

Lemma area_on (i : interval R) f : measurable_fun setT f -> (forall u, u \in i -> 0 <= f u) ->
  area (fun u => if u \in i then f u else 0) = Def (\int[lebesgue_measure]_(u in [set` i]) (f u)%:E)%E.
Proof.
move=> mf f0; rewrite areaE => [||u]; last by case: ifP => // /f0.
  rewrite line_integral [in RHS]integral_mkcond; congr Def.
  by apply: eq_integral => u _; rewrite patchE mem_setE; case: ifP.
apply: measurable_fun_ifT => //; apply: (measurable_fun_bool true); rewrite setTI; exact: measurable_itv.
Qed.

Lemma area_change g A k s c f : area g = Def A -> s != 0 -> (forall u, f u = k * `|s| * g (s * u + c)) ->
  area f = Def (k%:E * A)%E.
Proof.
move=> gA s0 fE; have [k0|k0] := eqVneq k 0.
  by rewrite k0 mul0e -(xintegral0 (xlebesgue : meas R R)); apply: eq_xintegral => u; rewrite fE k0 !mul0r.
have ns : `|s| != 0 by rewrite normr_eq0.
have /(_ _)/wrap[[]/eqP|E] := @axiom_linear_substitution R s (fun t => fin (g (real t))) (- c / s).
  by rewrite (negPf s0).
transitivity (xmul (fin (k * `|s|)) (xdiv (area g) (xabs (fin s)))).
  rewrite -E -xintegral_scale; last by right; rewrite mulf_neq0.
  by apply: eq_xintegral => u; rewrite fE /real /=; congr (fin (_ * g _)); field.
by rewrite gA xdivE// !xmul_fin_Def ?mulf_neq0 ?invr_neq0// muleA -EFinM mulfK.
Qed.

Lemma area_log f g : (forall u, u <= 0 -> f u = 0) -> (forall t, expR t * f (expR t) = g t) -> area f = area g.
Proof.
move=> f0 gE; rewrite -[RHS](@axiom_logarithmic_substitution R (fun t => fin (g (real t)))).
apply: eq_xintegral => u; rewrite xiteE xlt_fin asboolb; case: ltP => [u0|/f0 ->//].
by rewrite xdiv_fin ?gt_eqF// /xlog u0 -gE /real /= lnK// mulrC mulKf ?gt_eqF.
Qed.

Lemma area_linear g h a b k f : area g = fin a -> area h = fin b -> (forall u, f u = g u + k * h u) ->
  area f = fin (a + k * b).
Proof.
move=> ga hb fE; have kh : area (fun u => k * h u) = fin (k * b).
  by apply: (@area_change _ _ k 1 0 _ hb) => // u; rewrite normr1 mulr1 mul1r addr0.
rewrite -[RHS]/(xadd (fin a) (fin (k * b))) -ga -kh -xintegral_add; last by rewrite -/(area _) kh.
by apply: eq_xintegral => u; rewrite fE.
Qed.

Lemma area_infinite k c f : measurable_fun setT f -> (forall u, 0 <= f u) -> 0 < k -> (forall u, u <= c -> k <= f u) ->
  area f = Def +oo%E.
Proof.
move=> mf f0 k0 kf; rewrite areaE// line_integral; congr Def; apply/eqP; rewrite -leye_eq.
apply: (@le_trans _ _ (\int[lebesgue_measure]_(u in `]-oo, c]) k%:E)%E).
  by rewrite integral_cst//= lebesgue_measure_itv /= ltNyr gt0_muley.
apply: (@le_trans _ _ (\int[lebesgue_measure]_(u in `]-oo, c]) (f u)%:E)%E).
  by apply: ge0_le_integral => //; [move=> *; exact: ltW|move=> *; exact: f0|exact: measurable_EFin_on].
by apply: ge0_subset_integral => //; [exact: measurable_EFin_on|move=> *; exact: f0].
Qed.

(* Tonelli's theorem, when the sections in each direction have areas proportional to a known function. *)
Lemma area_swap (F : R -> R -> R) f g A B : measurable_fun setT (fun z : R * R => F z.1 z.2) ->
  measurable_fun setT f -> measurable_fun setT g -> (forall u v, 0 <= F u v) ->
  (forall u, 0 <= f u) -> (forall u, 0 <= g u) -> (0 <= A)%E -> (0 <= B)%E ->
  (forall u, area (F u) = Def ((f u)%:E * A)%E) -> (forall v, area (F^~ v) = Def ((g v)%:E * B)%E) ->
  (value (area f) * A = value (area g) * B)%E.
Proof.
move=> mF mf mg F0 f0 g0 A0 B0 rows columns; rewrite !areaE//= -!ge0_integralZr//;
  do ?[exact: measurable_EFin_on|by move=> *; rewrite lee_fin].
have := @fubini_tonelli _ _ _ _ _ (xlebesgue : meas R R) (xlebesgue : meas R R) (fun z => (F z.1 z.2)%:E)
  (measurable_EFin_on mF) (fun z => F0 _ _).
congr (_ = _); apply: eq_integral => u _ /=.
  by have := rows u; rewrite areaE// => [[]//|]; exact: (measurableT_comp mF (measurable_pair1 u)).
by have := columns u; rewrite areaE// => [[]//|]; exact: (measurableT_comp mF (measurable_pair2 u)).
Qed.

Lemma area_gauss : area (fun u => expR (- u ^+ 2)) = fin (Num.sqrt pi).
Proof. by rewrite areaE ?line_integral ?integralT_gauss//; [measurable_form|nonnegative]. Qed.

Lemma xpower_positive a b : 0 < a -> xpower (fin a) (fin b) = fin (a `^ b).
Proof.
move=> a0; rewrite /xpower gt_eqF//= ltNge ltW//=.
by case E: integer => [k|] //; case: (integerP E) => ->; rewrite powR_intmul// ltW.
Qed.
Lemma powR_exp a b : expR a `^ b = expR (b * a).
Proof. by rewrite /powR gt_eqF ?expR_gt0// expRK. Qed.
Lemma ramp_exp a t : ramp a (expR t) = expR ((a - 1) * t).
Proof. by rewrite /ramp expR_gt0 powR_exp. Qed.
Lemma ramp_le0 a u : u <= 0 -> ramp a u = 0.
Proof. by rewrite /ramp leNgt => /negPf ->. Qed.
Lemma rampM a k u : 0 < k -> ramp a (k * u) = k `^ (a - 1) * ramp a u.
Proof. by move=> k0; rewrite /ramp pmulr_rgt0//; case: ifP => u0; rewrite ?mulr0// powRM// ltW. Qed.
Lemma positive_exp u : 0 < u -> exists t, u = expR t.
Proof. by exists (ln u); rewrite lnK. Qed.

Lemma area_euler a : area (fun u => ramp a u * expR (- u)) = euler a.
Proof.
rewrite /euler -area_on; [|by measurable_form|by nonnegative].
by congr area; apply/funext => u; rewrite in_itv /= andbT /ramp; case: ifP; rewrite ?mul0r.
Qed.
Lemma area_euler_log a : area (fun t => expR (a * t - expR t)) = euler a.
Proof.
rewrite -area_euler; apply/esym/area_log => [u /ramp_le0 ->|t]; first exact: mul0r.
by rewrite ramp_exp -!expRD; congr expR; ring.
Qed.

Lemma gamma_log a b c : xintegral xlebesgue (fun u => xite (xlt (fin 0) (fin u))
    (xmul (xpower (fin u) (xsub (fin a) (fin 1))) (xexp (xmul (xneg (fin b)) (xpower (fin u) (fin c))))) (fin 0)) =
  area (fun t => expR (a * t - b * expR (c * t))).
Proof.
rewrite -(@area_log (fun u => ramp a u * expR (- b * u `^ c))) => [|u /ramp_le0 ->|t]; [|exact: mul0r|].
  apply: eq_xintegral => u; rewrite xiteE xlt_fin asboolb /ramp; case: ifP => u0; last by rewrite mul0r.
  by rewrite !xpower_positive.
by rewrite ramp_exp powR_exp -!expRD; congr expR; ring.
Qed.

Definition beta a b := area (fun u => ramp a u * ramp b (1 - u)).
Lemma area_beta a b x y B : beta a b = Def B -> area (fun u => ramp a (u - x) * ramp b (y - u)) =
  Def ((ramp (a + b) (y - x))%:E * B)%E.
Proof.
move=> bB; have [yx|/positive_exp[t tE]] := leP (y - x) 0.
  apply: (@area_change _ _ _ 1 0 _ bB) => // u; rewrite (ramp_le0 _ yx) !mul0r.
  by have [/ramp_le0 ->|ux] := leP (u - x) 0; [rewrite mul0r|rewrite (@ramp_le0 b) ?mulr0//; lra].
have t0 := expR_gt0 t; have tn := lt0r_neq0 t0.
apply: (@area_change _ _ _ (expR t)^-1 (- x / expR t) _ bB) => [|u]; first exact: invr_neq0.
set v := _ * u + _; have -> : u - x = expR t * v by rewrite /v; field.
have -> : y - u = expR t * (1 - v) by rewrite mulrBr mulr1 -{1}tE /v; field.
rewrite !rampM// tE ramp_exp !powR_exp -expRN gtr0_norm ?expR_gt0// mulrACA -!expRD.
by congr (expR _ * _); ring.
Qed.
Lemma beta_area a b x y : xintegral xlebesgue (fun u => xite (xlt (fin x) (fin u) /\ xlt (fin u) (fin y))
    (xmul (xpower (xsub (fin u) (fin x)) (xsub (fin a) (fin 1))) (xpower (xsub (fin y) (fin u)) (xsub (fin b) (fin 1))))
    (fin 0)) = area (fun u => ramp a (u - x) * ramp b (y - u)).
Proof.
apply: eq_xintegral => u; rewrite xiteE !xlt_fin asbool_and !asboolb /ramp !subr_gt0.
case: (ltP x u) => xu; last by rewrite mul0r.
by case: (ltP u y) => uy; [rewrite !xpower_positive ?subr_gt0|rewrite mulr0].
Qed.

Lemma beta_infinite a b : a <= 0 -> beta a b = Def +oo%E.
Proof.
move=> a0; rewrite /beta (@area_log _ (fun t => expR (a * t) * ramp b (1 - expR t))) => [|u /ramp_le0 ->|t]; first last.
- by rewrite ramp_exp mulrA -expRD; congr (expR _ * _); ring.
- exact: mul0r.
have half : expR (ln 2^-1) = 2^-1 :> R by rewrite lnK// posrE.
apply: (@area_infinite (expR (`|b - 1| * ln 2^-1)) (ln 2^-1)); [by measurable_form|by nonnegative|exact: expR_gt0|].
move=> t th; have := th; rewrite -ler_expR half => small; have t0 := expR_gt0 t.
have [|s sE] := @positive_exp (1 - expR t); first lra.
have s0 : s <= 0 by rewrite -ler_expR expR0; lra.
have hs : ln 2^-1 <= s by rewrite -ler_expR half; lra.
rewrite sE ramp_exp -expRD ler_expR; have := ler_norm (b - 1); have := normr_ge0 (b - 1).
have : 0 <= a * t by apply: mulr_le0; lra.
nra.
Qed.

Lemma euler1 : euler 1 = fin (1 : R).
Proof.
have dF u : is_derive u 1 (fun v : R => - expR (- v)) (expR (- u)).
  by apply: is_derive_eq; rewrite mulrN1 opprK.
rewrite /euler subrr; under eq_integral do rewrite powRr0 mul1r.
rewrite integral_itv_obnd_cbnd; last by apply: measurable_funTS; measurable_form.
rewrite (@ge0_continuous_FTC2y _ _ (fun v => - expR (- v)) _ (- 0)).
- by rewrite oppr0 expR0; congr (fin _); ring.
- by move=> *; exact: expR_ge0.
- by apply: continuous_subspaceT => u; apply: continuous_comp; [exact: opp_continuous|exact: continuous_expR].
- by apply: cvgN; exact: cvgr_expR.
- by move=> u _; case: (dF u).
- exact: cvg_at_right_filter (is_derive_continuous (dF 0)).
- by move=> u _; rewrite derive1E; case: (dF u).
Qed.

(* On the logarithmic scale the integrand lies under a stretched copy of that of Γ(1). *)
Lemma euler_finite a : 0 < a -> exists2 k, euler a = fin k & 0 < k.
Proof.
move=> a0; have [c [c0 c1 ca]] : exists c, [/\ 0 < c, c <= 1 & c <= a].
  by case: (leP a 1) => ?; [exists a|exists 1]; split; lra.
pose l := ln (2 * a); pose C := 1 + a * `|l| - ln 2^-1; pose f t := expR (a * t - expR t).
pose g t := expR (C + (c * t + ln 2^-1 - expR (c * t + ln 2^-1))).
have fg t : f t <= g t.
  rewrite ler_expR expRD lnK ?posrE// /C; have t0 := expR_gt0 t; have := ler_norm l; have := normr_ge0 l.
  have : expR (c * t) <= 1 + expR t.
    have [tn|tp] := leP t 0; first by apply: ler_wpDr; rewrite ?expR_ge0// -expR0 ler_expR; nra.
    by apply: ler_wpDl; rewrite // ler_expR; nra.
  have := expR_ge1Dx (t - l); rewrite expRB lnK ?posrE ?mulr_gt0// ler_pdivlMr ?mulr_gt0//.
  by case: (leP t 0); nra.
have mf : measurable_fun setT f by rewrite /f; measurable_form.
have mg : measurable_fun setT g by rewrite /g; measurable_form.
have : area g = fin (expR C / c * 1).
  apply: (@area_change _ _ _ c (ln 2^-1) _ (etrans (area_euler_log 1) euler1)) => [|t]; first by rewrite gt_eqF.
  by rewrite gtr0_norm// divfK ?gt_eqF// mul1r -expRD.
rewrite -area_euler_log -/f !areaE//; [move=> [gE]|by nonnegative..].
have : (\int[xlebesgue]_u (f u)%:E <= \int[xlebesgue]_u (g u)%:E)%E.
  by apply: ge0_le_integral => //; do ?[exact: measurable_EFin_on]; move=> u _; [exact: expR_ge0..|exact: fg].
have : (0 < \int[xlebesgue]_u (f u)%:E)%E.
  rewrite lt_def integral_ge0 ?andbT => [|u _]; last exact: expR_ge0.
  under eq_integral do rewrite -[_%:E]gee0_abs ?lee_fin ?expR_ge0//.
  apply/eqP => /(ae_eq_integral_abs _ measurableT (measurable_EFin_on mf))[N [mN + all]].
  rewrite (_ : N = `]-oo, +oo[%classic); first by rewrite /= line_mass// lebesgue_measure_itv.
  by apply/seteqP; split => // u _; apply: all => /(_ I)[] /eqP; rewrite expR_eq0.
by rewrite gE; case: (\int[_]_u _)%E => // k; exists k.
Qed.
End Area.

(** * The table *)

Theorem axiom_gaussian_integral : Axiom_gaussian_integral.
Proof.
move=> R a b; rewrite xlt_fin => a0; under eq_xintegral do rewrite xpower_nat.
rewrite xpower_nat !xdiv_fin ?mulf_neq0 ?gt_eqF// /xsqrt divr_ge0 ?pi_ge0 ?ltW// sqrtrM ?pi_ge0// sqrtrV ?ltW//.
have := sqr_sqrtr (ltW a0); have := a0; rewrite -sqrtr_gt0; move: (Num.sqrt a) => s s0 <-; have sn := lt0r_neq0 s0.
rewrite [LHS](@area_change _ _ _ (expR (b ^+ 2 / (4 * s ^+ 2)) / s) s (- b / (2 * s)) _ area_gauss)// => [|u].
  by congr (fin _); ring.
by rewrite gtr0_norm// divfK// -expRD; congr expR; field.
Qed.

Theorem axiom_gaussian_tail : Axiom_gaussian_tail.
Proof.
move=> R x; pose bell (u : R) := expR (- u ^+ 2); pose f (x u : R) := if x < u then (u - x) * bell u else 0.
pose E (y : R) := \int[lebesgue_measure]_(u in `[0, y]) bell u.
have mb : measurable_fun setT bell by exact: measurable_gauss_fun.
have right (y : R) : 0 <= y -> area (f y) = fin (bell y / 2 + - y * (Num.sqrt pi / 2 + -1 * E y)).
  move=> y0; have db (u : R) : is_derive u 1 (fun v => bell v * - 2^-1) (u * bell u).
    by apply: is_derive_eq; rewrite /GRing.scale /= /bell; field.
  have moment : area (fun u => if u \in `]y, +oo[ then u * bell u else 0) = fin (bell y / 2).
    rewrite area_on => [||u /andP[yu _]]; [|exact: measurable_funM|by rewrite mulr_ge0 ?expR_ge0// (le_trans y0)// ltW].
    rewrite integral_itv_obnd_cbnd; last by apply: measurable_funTS; exact: measurable_funM.
    rewrite (@ge0_continuous_FTC2y _ _ (fun v => bell v * - 2^-1) _ (0 * - 2^-1)).
    - by congr (fin _); ring.
    - by move=> u yu; rewrite mulr_ge0 ?expR_ge0// (le_trans y0).
    - by apply: continuous_subspaceT => u; apply: cvgM; [exact: cvg_id|exact: continuous_gauss_fun].
    - by apply: cvgMl; exact: cvg_gauss_fun.
    - by move=> u _; case: (db u).
    - exact: cvg_at_right_filter (is_derive_continuous (db y)).
    - by move=> u _; rewrite derive1E; case: (db u).
  have half : area (fun u => if u \in `[0, +oo[ then bell u else 0) = fin (Num.sqrt pi / 2).
    by rewrite area_on ?integral0y_gauss// => *; exact: expR_ge0.
  have start : area (fun u => if u \in `[0, y] then bell u else 0) = fin (E y).
    rewrite area_on// => [|*]; last exact: expR_ge0.
    by rewrite fineK//; apply: integral_fune_fin_num => //; exact: integrableS integrableT_gauss.
  apply: (area_linear moment (area_linear (k := -1) half start (fun=> erefl))) => u.
  rewrite /f !in_itv /= !andbT; case: (ltP y u) => yu; last by case: (0 <= u) => /=; ring.
  by rewrite (le_trans y0 (ltW yu)) /=; ring.
have left (y : R) : 0 <= y -> area (fun u => f y (- u)) = area (f y).
  move=> /right fy; rewrite fy (@area_change _ _ _ 1 (-1) 0 _ fy) ?mul1e ?oppr_eq0// => u.
  by rewrite normrN1 !mul1r mulN1r addr0.
transitivity (area (f x)).
  by apply: eq_xintegral => u; rewrite xiteE xlt_fin asboolb xpower_nat /f; case: ifP.
have p0 : Num.sqrt (pi : R) != 0 by rewrite gt_eqF// sqrtr_gt0 pi_gt0.
rewrite xpower_nat /xsqrt /xpi pi_ge0 xdiv_fin// -/(bell x) -/(E _) normrN sgrN.
have [x0|x0|<-] := ltgtP 0 x; last by rewrite right//; congr (fin _); ring.
  by rewrite right ?ltW// gtr0_sg// gtr0_norm//; congr (fin _); field.
have Nx : 0 <= - x by lra.
have odd := area_linear (k := -1) (right 0 (lexx 0)) (etrans (left 0 (lexx 0)) (right 0 (lexx 0))) (fun=> erefl).
have part := area_linear (k := 1) (etrans (left _ Nx) (right _ Nx)) odd (fun=> erefl).
rewrite (area_linear (k := - x) part area_gauss) => [|u].
  by rewrite ltr0_sg// ltr0_norm// /bell sqrrN; congr (fin _); field.
rewrite /f /bell sqrrN ltrN2 oppr_gt0.
by case: (ltgtP x u) => [_|_|xu]; case: (ltgtP 0 u) => [_|_|u0]; subst; rewrite ?ltxx// in x0 *; ring.
Qed.

Theorem axiom_gamma_integral : Axiom_gamma_integral.
Proof.
move=> R b a c; rewrite xlt_fin gamma_log => b0; have [->|c0] := eqVneq c 0; first by rewrite /xdiv eqxx.
rewrite xdiv_fin// xlt_fin => ac; rewrite /xgamma ac xpower_positive//; have [t ->] := positive_exp b0.
have nc : `|c| != 0 by rewrite normr_eq0.
have k0 : `|c| * expR (a / c * t) != 0 by rewrite mulf_neq0// gt_eqF// expR_gt0.
rewrite (@area_change _ _ _ (`|c| * expR (a / c * t))^-1 c t _ (area_euler_log (a / c)))// => [|u].
  by rewrite -xmul_fin_Def ?invr_neq0// powR_exp xdivE.
rewrite invfM (mulrAC _ _ `|c|) mulVf// mul1r -expRN -!expRD (addrC t); congr expR.
by move: (expR _) => e; field.
Qed.

Theorem axiom_gamma_integral_diverges : Axiom_gamma_integral_diverges.
Proof.
move=> R a c b; rewrite gamma_log; have [->|c0] := eqVneq c 0; first by rewrite /xdiv eqxx.
rewrite xdiv_fin// xle_fin => ac; have nc : 0 < `|c| by rewrite normr_gt0.
have E : area (fun t => expR (a / c * t - b * expR t)) = Def +oo%E.
  apply: (@area_infinite _ (expR (- `|b|)) 0); [by measurable_form|by nonnegative|exact: expR_gt0|].
  move=> t t0; have := mulr_le0 ac t0; move: t0; rewrite -ler_expR expR0 ler_expR.
  by have := expR_gt0 t; have := ler_norm b; have := normr_ge0 b; nra.
rewrite (@area_change _ _ _ `|c|^-1 c 0 _ E) ?gt0_muley ?lte_fin ?invr_gt0// => u.
by rewrite mulVf ?gt_eqF// mul1r addr0 mulrA divfK.
Qed.

Theorem axiom_beta_integral_diverges : Axiom_beta_integral_diverges.
Proof.
move=> R x y a b; rewrite xlt_fin -subr_gt0 beta_area => xy ab.
rewrite (@area_beta _ _ _ _ _ +oo%E) ?gt0_muley ?lte_fin /ramp ?xy ?powR_gt0//.
case: ab => [|/(beta_infinite a) E]; first exact: beta_infinite.
rewrite /beta (@area_change _ _ _ 1 (-1) 1 _ E) ?mul1e ?oppr_eq0// => u.
by rewrite normrN1 !mul1r mulrC; congr (ramp _ _ * ramp _ _); ring.
Qed.

Lemma solve_product {R : realType} (A : \bar R) (k l : R) : 0 < k -> (A * k%:E = l%:E)%E -> A = (l / k)%:E.
Proof. by move=> k0 E; rewrite EFinM -E -muleA -EFinM mulfV ?gt_eqF// mule1. Qed.

(* Γ(a) Γ(b) is the area under a convolution. *)
Theorem axiom_beta_integral : Axiom_beta_integral.
Proof.
move=> R x y a b; rewrite !xlt_fin -subr_gt0 beta_area => xy [a0 b0]; have ab := addr_gt0 a0 b0.
have [[Ga Ea _] [Gb Eb Gb0]] := (euler_finite a0, euler_finite b0); have [G E G0] := euler_finite ab.
have [B bB B0] : exists2 B, beta a b = Def B & (0 <= B)%E.
  rewrite /beta areaE; [|by measurable_form|by nonnegative].
  by eexists; first reflexivity; apply: integral_ge0 => u _; rewrite lee_fin; nonnegative.
have : (Ga%:E * Gb%:E = G%:E * B)%E.
  rewrite -[Ga%:E]/(value (fin Ga)) -[G%:E]/(value (fin G)) -Ea -E -!area_euler.
  apply: (@area_swap _ (fun u v => ramp a u * ramp b (v - u) * expR (- v)));
    [by measurable_form..|by nonnegative|by nonnegative|by nonnegative|exact: ltW|by []|move=> u|move=> v].
    apply: (@area_change _ _ _ _ 1 (- u) _ (etrans (area_euler b) Eb)) => // v.
    by rewrite normr1 mulr1 mul1r mulrACA -expRD; congr (_ * expR _); ring.
  rewrite mulrC EFinM -muleA; have := area_beta 0 v bB; rewrite subr0 => conv.
  by apply: (@area_change _ _ _ _ 1 0 _ conv) => // u; rewrite normr1 mulr1 mul1r addr0 subr0 mulrC.
rewrite (muleC _ B) -EFinM => /esym/(solve_product G0) BE.
rewrite (area_beta _ _ bB) BE xpower_positive// /xgamma [xadd _ _]/= a0 b0 ab Ea Eb E xdiv_fin ?gt_eqF// /ramp xy.
by congr (fin _); rewrite !mulrA.
Qed.

(* The integrand is a mixture of Gaussians, with Euler's integrand for weight. *)
Theorem axiom_student_integral : Axiom_student_integral.
Proof.
move=> R b a x; rewrite xdiv_fin// !xlt_fin -[_ < a]subr_gt0 => b0 ah; have a0 : 0 < a by lra.
have [[G E G0] [G' E' _]] := (euler_finite a0, euler_finite ah).
have pos (u : R) : 0 < 1 + u ^+ 2 by rewrite ltr_pwDl// sqr_ge0.
pose f u := (1 + u ^+ 2) `^ (- a); have [S fS] : exists S, area f = Def S.
  by rewrite /f areaE; [eexists|measurable_form|nonnegative].
have /(solve_product G0) SE : (S * G%:E = (G' * Num.sqrt pi)%:E)%E.
  rewrite EFinM -[S]/(value (Def S)) -[G'%:E]/(value (fin G')) -fS -E' -area_euler /f.
  apply: (@area_swap _ (fun u t => ramp a t * expR (- (t * (1 + u ^+ 2)))));
    [by measurable_form..|by nonnegative|by nonnegative|by nonnegative|exact: ltW|exact: sqrtr_ge0|move=> u|move=> t].
    have [s ->] := positive_exp (pos u); have s0 := expR_gt0 s.
    apply: (@area_change _ _ _ _ (expR s) 0 _ (etrans (area_euler a) E)) => [|t]; first by rewrite gt_eqF.
    rewrite addr0 rampM// gtr0_norm// !powR_exp !mulrA -!expRD (mulrC t).
    by rewrite (_ : - a * s + s + _ = 0) ?expR0 ?mul1r//; ring.
  have [t0|/positive_exp[s ->]] := leP t 0.
    by apply: (@area_change _ _ _ _ 1 0 _ area_gauss) => // u; rewrite !ramp_le0// !mul0r.
  have s0 := expR_gt0 (s / 2); apply: (@area_change _ _ _ _ (expR (s / 2)) 0 _ area_gauss) => [|u].
    by rewrite gt_eqF.
  rewrite addr0 gtr0_norm// !ramp_exp exprMn (expr2 (expR _)) -!expRD -splitr; congr expR.
  by move: (expR s) => e; field.
rewrite [xsub (fin a) _]/= [xmul xpi _]/= /xgamma a0 ah E E' /xsqrt (mulr_ge0 (pi_ge0 R) (ltW b0)).
rewrite [RHS]xdiv_fin ?gt_eqF//.
rewrite sqrtrM ?pi_ge0//; have := sqr_sqrtr (ltW b0); rewrite -sqrtr_gt0 in b0.
move: (Num.sqrt b) b0 => s s0 <-; have sn := lt0r_neq0 s0.
transitivity (area (fun u => f (s^-1 * u - x / s))).
  apply: eq_xintegral => u; rewrite xpower_nat xdiv_fin ?expf_neq0// -expr_div_n xpower_positive// /f.
  by congr (fin ((1 + _ ^+ 2) `^ _)); field.
rewrite (@area_change _ _ _ s s^-1 (- (x / s)) _ fS) ?invr_neq0// => [|u].
  by rewrite SE; congr (fin _); ring.
by rewrite gtr0_norm ?invr_gt0// mulfV// mul1r.
Qed.
