(* The integral with undefined values: its formula, constants, order, linearity and changes of variable. *)
From Pbsym Require Import Basics.
From mathcomp Require Import lra.
Set Implicit Arguments. Unset Strict Implicit.
Local Open Scope ereal_scope.

Section Numbers.
Context {R : realType}.
Implicit Types (a b : \bar R).
Lemma xadd_Def a b : a +? b -> xadd (Def a) (Def b) = Def (a + b).
Proof. by case: a b => [?||] [?||]. Qed.
Lemma xadd_Def_fin a (x : R) : xadd (Def a) (fin x) = Def (a + x%:E).
Proof. by case: a. Qed.
Lemma xmul_fin_Def (x : R) a : x != 0%R -> xmul (fin x) (Def a) = Def (x%:E * a).
Proof. by move=> /negPf x0; case: a => //=; rewrite eqe x0. Qed.
Lemma xsub_ge0 a b : 0 <= a -> 0 <= b ->
  xsub (Def a) (Def b) = if (a < +oo) || (b < +oo) then Def (a - b) else Undef.
Proof. by case: a b => [?||] [?||] //; rewrite ?ltry ?orbT. Qed.
End Numbers.

Section Integration.
Context {R : realType} {d} {T : measurableType d} (mu : meas R T).
Implicit Types (f h : T -> ext R) (g p n : T -> \bar R).

Lemma integral_funepos_ge0 g : 0 <= \int[mu]_w g^\+ w.
Proof. by apply: integral_ge0 => w _; exact: funepos_ge0. Qed.
Lemma integral_funeneg_ge0 g : 0 <= \int[mu]_w g^\- w.
Proof. by apply: integral_ge0 => w _; exact: funeneg_ge0. Qed.
Lemma eq_xintegral f h : f =1 h -> xintegral mu f = xintegral mu h.
Proof. by move=> /funext ->. Qed.

Lemma integral_parts_le g g' :
  measurable_fun setT g -> measurable_fun setT g' -> {ae mu, forall w, g w <= g' w} ->
  \int[mu]_w g^\+ w <= \int[mu]_w g'^\+ w /\ \int[mu]_w g'^\- w <= \int[mu]_w g^\- w.
Proof.
move=> mg mg' le; split; apply: ae_ge0_le_integral => //;
  do ?[by move=> *; exact: funepos_ge0|by move=> *; exact: funeneg_ge0|exact: measurable_funepos
      |exact: measurable_funeneg]; apply: filterS le => w le _.
  by rewrite !funeposE ge_max !le_max le lexx orbT.
by rewrite !funenegE ge_max !le_max leeN2 le lexx orbT.
Qed.

(* The difference is undefined when both parts are infinite. *)
Lemma xintegral_Def g : measurable_fun setT g ->
  xintegral mu (fun w => Def (g w)) = xsub (Def (\int[mu]_w g^\+ w)) (Def (\int[mu]_w g^\- w)).
Proof.
move=> mg; rewrite xsub_ge0 ?integral_funepos_ge0 ?integral_funeneg_ge0//; case: ifPn => /orP ok.
  by rewrite -integralE; apply: xintegralE; split => //; exact: aeW.
apply: xintegral_undefined => -[g' [mg' gg' ok']]; apply: ok.
have [|p _] := integral_parts_le mg mg'; first by apply: filterS gg' => w [->].
have [|_ n] := integral_parts_le mg' mg; first by apply: filterS gg' => w [->].
by case: ok' => ?; [left; exact: le_lt_trans p _|right; exact: le_lt_trans n _].
Qed.

Lemma xintegral_defined f : xintegral mu f <> Undef -> {ae mu, forall w, f w = Def (value (f w))}.
Proof. by case E: xintegral => // _; have [g [_ + _] _] := xintegral_version E; apply: filterS => w ->. Qed.

Lemma xintegral_measurable f : xmeasurable f -> xintegral mu f =
  if mu [set w | f w = Undef] == 0
  then xsub (Def (\int[mu]_w (fun w => value (f w))^\+ w)) (Def (\int[mu]_w (fun w => value (f w))^\- w)) else Undef.
Proof.
move=> mf; have mU := xmeasurable_undefined mf; case: eqP => [null|large].
  rewrite -xintegral_Def; last exact: xmeasurable_value.
  by apply: xintegral_ae; exists [set w | f w = Undef]; split => // w /=; case: (f w).
apply: contra_notP large => /xintegral_defined[N [mN N0 sub]].
by apply: subset_measure0 N0 => // w /= fw; apply: sub => /=; rewrite fw.
Qed.

Lemma xintegral_nonnegative f : xmeasurable f -> {ae mu, forall w, xle (fin 0%R) (f w)} ->
  xintegral mu f = Def (\int[mu]_w (fun w => value (f w))^\+ w).
Proof.
move=> mf f0; rewrite -xintegral_ge0; [|exact/measurable_funepos/xmeasurable_value|exact: funepos_ge0].
by apply: xintegral_ae; apply: filterS f0 => w; rewrite funeposE; case: (f w) => // a /max_idPl ->.
Qed.
Lemma xintegral_value f : xmeasurable f -> (forall w, xle (fin 0%R) (f w)) ->
  xintegral mu f = Def (\int[mu]_w value (f w)).
Proof.
move=> mf f0; rewrite -xintegral_ge0; [apply: eq_xintegral|exact: xmeasurable_value|];
  by move=> w; case: (f w) (f0 w).
Qed.

(** Constants and indicators. *)

Lemma xintegral0 : xintegral mu (fun=> fin 0%R) = fin 0%R.
Proof. by rewrite xintegral_ge0// integral0. Qed.
Lemma xintegral_cst a : xintegral mu (fun=> Def a) = Def (a * mu setT).
Proof.
rewrite -integral_cst//; apply: xintegralE; split => //; first exact: aeW.
have [a0|/ltW a0] := leP a 0; [left|right]; rewrite integral0_eq ?ltry// => w _.
  by rewrite funeposE; exact/max_idPr.
by rewrite funenegE; apply/max_idPr; rewrite leeNl oppe0.
Qed.
Lemma xexpectation_cst (a : ext R) : xis_probability mu -> xintegral mu (fun=> a) = a.
Proof.
move=> mu1; case: a => [a|]; first by rewrite xintegral_cst mu1 mule1.
rewrite xintegral_measurable; last exact: measurable_cst.
by rewrite (_ : [set _ | _] = setT) ?mu1 ?onee_eq0//; apply/seteqP; split.
Qed.
Lemma xintegral_indicator (A : set T) : measurable A ->
  xintegral mu (fun w => xite (A w) (fin 1%R) (fin 0%R)) = Def (mu A).
Proof.
move=> mA; rewrite -[in RHS](setIT A) -integral_indic// -xintegral_ge0//; last 2 first.
  exact/measurable_EFinP/measurable_indic.
  by move=> w; rewrite lee_fin indicE ler0n.
by apply: eq_xintegral => w; rewrite xiteE indicE /in_mem /= /in_set; case: asboolP.
Qed.

(** Order. *)

Lemma xintegral_le f h a b : {ae mu, forall w, xle (f w) (h w)} ->
  xintegral mu f = Def a -> xintegral mu h = Def b -> a <= b.
Proof.
move=> fh /xintegral_version[g [mg fg _] ->] /xintegral_version[g' [mg' hg' _] ->].
have [|p n] := integral_parts_le mg mg'; first by apply: filterS3 fh fg hg' => w + e e'; rewrite e e'.
by rewrite integralE [leRHS]integralE leeB.
Qed.

(** Linearity. *)

(* Any two nonnegative functions will do in place of the positive and negative parts. *)
Lemma xintegral_difference p n : measurable_fun setT p -> measurable_fun setT n ->
  (forall w, 0 <= p w) -> (forall w, 0 <= n w) -> \int[mu]_w p w < +oo \/ \int[mu]_w n w < +oo ->
  xintegral mu (fun w => Def (p w - n w)) = Def (\int[mu]_w p w - \int[mu]_w n w).
Proof.
move=> mp mn p0 n0 ok; pose g w := p w - n w; have mg : measurable_fun setT g by exact: emeasurable_funB.
have [mgp mgn] := (measurable_funepos mg, measurable_funeneg mg).
have sum : \int[mu]_w g^\+ w + \int[mu]_w n w = \int[mu]_w g^\- w + \int[mu]_w p w.
  rewrite -!ge0_integralD//; apply: eq_integral => w _; rewrite funeposE funenegE /g.
  case: (p w) (n w) (p0 w) (n0 w) => [x||] [y||] //= _ _; rewrite ?maxye ?maxNye//.
  rewrite -!EFin_max -!EFinD; congr EFin.
  by case: (lerP (x - y) 0); case: (lerP (- (x - y)) 0); lra.
have lp : \int[mu]_w g^\+ w <= \int[mu]_w p w.
  by apply: ge0_le_integral => // w _; rewrite funeposE ge_max p0 geeDl// oppe_le0.
have lg : \int[mu]_w n w < +oo -> \int[mu]_w g^\- w <= \int[mu]_w n w.
  move=> fn; apply: ae_ge0_le_integral => //.
  have /(integrable_ae measurableT) : mu.-integrable setT n.
    by apply/integrableP; split => //; under eq_integral do rewrite gee0_abs//.
  apply: filterS => w /[apply] fw; rewrite funenegE ge_max n0 andbT /g leeNl.
  by rewrite leeDr.
rewrite (xintegral_Def mg); move: sum lp lg ok (integral_funepos_ge0 g) (integral_funeneg_ge0 g).
have : 0 <= \int[mu]_w p w by exact: integral_ge0.
have : 0 <= \int[mu]_w n w by exact: integral_ge0.
move: (\int[mu]_w g^\+ w) (\int[mu]_w g^\- w) (\int[mu]_w p w) (\int[mu]_w n w).
move=> [a||] [b||] [x||] [y||] //= _ _; try by [move=> _ _ _ []|move=> _ _ /(_ (ltry _))].
by move=> [?] *; congr (fin _); lra.
Qed.

Lemma xintegral_neg f : xintegral mu (fun w => xneg (f w)) = xneg (xintegral mu f).
Proof.
suff neg h a : xintegral mu h = Def a -> xintegral mu (fun w => xneg (h w)) = Def (- a).
  case E: (xintegral mu f) => [a|]; first exact: neg.
  case F: xintegral => //; move/neg: F; rewrite (@eq_xintegral _ f) ?E// => w.
  by case: (f w) => //= ?; rewrite oppeK.
move=> E; have [g [mg hg _] _] := xintegral_version E.
rewrite (@xintegral_ae _ _ _ _ _ (fun w => Def (- g w))); last by apply: filterS hg => w ->.
move: E; rewrite (xintegral_ae hg) !xintegral_Def ?funeposN ?funenegN//; last exact: measurableT_comp.
move: (\int[mu]_w g^\+ w) (\int[mu]_w g^\- w) => [x||] [y||] //= [<-] //.
by rewrite /xsub /= opprB.
Qed.

Lemma xintegral_add f h : xfinite (xintegral mu h) ->
  xintegral mu (fun w => xadd (f w) (h w)) = xadd (xintegral mu f) (xintegral mu h).
Proof.
have add f' (r : T -> R) a : mu.-integrable setT (EFin \o r) -> xintegral mu f' = Def a ->
    xintegral mu (fun w => xadd (f' w) (fin (r w))) = Def (a + \int[mu]_w (r w)%:E).
  move=> ir /xintegral_version[g [mg fg ok] ->]; have mr := measurable_int _ ir; set s := EFin \o r in ir mr.
  have [mgp mgn] := (measurable_funepos mg, measurable_funeneg mg).
  have [msp msn] := (measurable_funepos mr, measurable_funeneg mr).
  have [fp fn] := (integrable_pos_fin_num measurableT ir, integrable_neg_fin_num measurableT ir).
  rewrite (@xintegral_ae _ _ _ _ _ (fun w => Def (g^\+ w + s^\+ w - (g^\- w + s^\- w)))); last first.
    apply: filterS fg => w ->; rewrite xadd_Def_fin fin_num_oppeD; last by rewrite funenegE -EFin_max.
    by rewrite addeACA; congr (Def (_ + _)); [exact: (congr1 (@^~ w) (funeposneg g))|
      exact: (congr1 (@^~ w) (funeposneg s))].
  rewrite xintegral_difference; do ?[exact: emeasurable_funD|by move=> w; exact: adde_ge0]; rewrite !ge0_integralD//.
    by rewrite fin_num_oppeD// addeACA -!integralE.
  by case: ok => ?; [left|right]; rewrite lte_add_pinfty// ltey_eq ?fp ?fn.
move=> /xintegral_finite[r [_ ir hr ->]].
rewrite (@xintegral_ae _ _ _ _ _ (fun w => xadd (f w) (fin (r w)))); last by apply: filterS hr => w ->.
case E: (xintegral mu f) => [a|].
  by rewrite (add _ _ _ ir E) xadd_Def_fin fineK//; exact: integral_fune_fin_num.
case F: xintegral => //; move/(add _ (fun w => - r w)%R _ (integrableN ir)): F.
by rewrite (@eq_xintegral _ f) ?E// => w; case: (f w) => [[x||]|] //=; rewrite addrK.
Qed.

Lemma xintegral_scale (x : R) f : xfinite (xintegral mu f) \/ x != 0%R ->
  xintegral mu (fun w => xmul (fin x) (f w)) = xmul (fin x) (xintegral mu f).
Proof.
have [-> [|//]|x0 _] := eqVneq x 0%R.
  move=> /xintegral_finite[r [_ _ fr ->]]; rewrite [RHS]/= mul0r -[RHS]xintegral0.
  by apply: xintegral_ae; apply: filterS fr => w -> /=; rewrite mul0r.
have scale (y : R) h a : y != 0%R -> xintegral mu h = Def a ->
    xintegral mu (fun w => xmul (fin y) (h w)) = Def (y%:E * a).
  move=> y0; wlog pos : y y0 / (0 < y)%R.
    move=> step E; have [neg|pos|/eqP] := ltgtP y 0%R; [|exact: step|by rewrite (negPf y0)].
    have := xintegral_neg (fun w => xmul (fin (- y)%R) (h w)).
    rewrite (step (- y)%R) ?oppr_eq0 ?oppr_gt0// [X in _ = X -> _]/= EFinN mulNe oppeK => <-.
    apply: eq_xintegral => w.
    by case: (h w) => // b; rewrite !xmul_fin_Def ?oppr_eq0//= EFinN mulNe oppeK.
  move=> E; have [g [mg hg _] _] := xintegral_version E.
  rewrite (@xintegral_ae _ _ _ _ _ (fun w => Def (y%:E * g w))); last first.
    by apply: filterS hg => w ->; exact: xmul_fin_Def.
  move: E; rewrite (xintegral_ae hg) !xintegral_Def//; last exact: measurable_funeM.
  rewrite ge0_funeposM ?ge0_funenegM ?ge0_integralZl_EFin ?ltW//;
    [|exact: measurable_funeneg|exact: measurable_funepos].
  move: (\int[mu]_w g^\+ w) (\int[mu]_w g^\- w) => [u||] [v||] //= [<-];
    by rewrite ?gt0_muley ?gt0_muleNy// /xsub /= -mulrBr.
case E: (xintegral mu f) => [a|]; first by rewrite (scale _ _ _ x0 E) xmul_fin_Def.
case F: xintegral => //; move/(scale _ _ _ (invr_neq0 x0)): F; rewrite (@eq_xintegral _ f) ?E// => w.
by case: (f w) => // b; rewrite !xmul_fin_Def ?invr_neq0// muleA -EFinM mulVf// mul1e.
Qed.
End Integration.

Section Change.
Context {R : realType} {d e} {T : measurableType d} {U : measurableType e} (mu : meas R T) (nu : meas R U) (X : T -> U).
Hypotheses (mX : xmeasurable X) (image : forall B, measurable B -> nu B = mu (X @^-1` B)).
Lemma ge0_integral_change (g : U -> \bar R) : measurable_fun setT g -> (forall z, 0 <= g z) ->
  \int[nu]_z g z = \int[mu]_w g (X w).
Proof.
by move=> mg g0; rewrite -(ge0_integral_pushforward mX)//; apply: eq_measure_integral => B mB _; exact: image.
Qed.
Lemma xintegral_change (g : U -> ext R) : xmeasurable g -> xintegral nu g = xintegral mu (fun w => g (X w)).
Proof.
move=> mg; have mv := xmeasurable_value mg.
rewrite !xintegral_measurable//; last exact: measurableT_comp mg mX.
rewrite image; last exact: xmeasurable_undefined.
rewrite !ge0_integral_change//; [|exact: measurable_funeneg|exact: measurable_funepos].
by congr (if _ then xsub (Def _) (Def _) else _); apply: eq_integral => w _; rewrite ?funeposE ?funenegE.
Qed.
End Change.
