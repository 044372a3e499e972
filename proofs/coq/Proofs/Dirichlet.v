(* Dirichlet's integral over the simplex, by repeated convolution of powers. *)
From Pbsym Require Import Statements Basics Integration Folds RadonNikodym Vectors Matrices IntegralTables Gamma.
From mathcomp Require Import ring lra.
Set Implicit Arguments. Unset Strict Implicit.

Section Dirichlet.
Context {R : realType}.
Notation line := (xlebesgue : meas R R).
Notation G := (@gamma_derivative R 0).
Implicit Types (a b : R) (g : R -> R).

Lemma integral_scale {d} {T : measurableType d} (mu : meas R T) (f h : T -> R) k :
  (forall w, f w = k * h w) -> measurable_fun setT h -> 0 <= k -> (forall w, 0 <= h w) ->
  (\int[mu]_w (f w)%:E = k%:E * \int[mu]_w (h w)%:E)%E.
Proof.
by move=> /funext -> mh k0 h0; rewrite -ge0_integralZl_EFin// => [w _|]; [exact: h0|exact/measurable_EFinP].
Qed.

Lemma integral_shift g x : measurable_fun setT g -> (forall t, 0 <= g t) ->
  (\int[line]_s (g (x + s)%R)%:E = \int[line]_t (g t)%:E)%E.
Proof.
move=> mg g0; have mx : measurable_fun setT (fun s => g (x + s)) by apply: (measurableT_comp mg); measurable_form.
have E s : g (x + s) = 1 * `|1| * g (1 * s + x) by rewrite normr1 !mul1r addrC.
by have := area_change (areaE mg g0) (oner_neq0 R) E; rewrite mul1e (areaE mx (fun=> g0 _)) => /(congr1 value).
Qed.

Lemma ramp_convolution a b t : 0 < a -> 0 < b ->
  (\int[line]_u (ramp a u * ramp b (t - u))%:E)%E = (ramp (a + b) t * (G a * G b / G (a + b)))%:E.
Proof.
move=> a0 b0; have ab := addr_gt0 a0 b0; have B : beta a b = fin (G a * G b / G (a + b)).
  have := @axiom_beta_integral R 0 1 a b ltr01 (conj a0 b0); rewrite beta_area.
  under eq_fun do rewrite subr0; rewrite -/(beta a b) => ->.
  by rewrite xpower_positive ?subr0// powR1 !xgammaE// xdiv_fin ?gt_eqF ?gamma_gt0// mul1r.
have := area_beta 0 t B; under eq_fun do rewrite subr0.
by rewrite subr0 areaE => [[]//||]; [measurable_form|nonnegative].
Qed.

Lemma integral_convolution a b g : 0 < a -> 0 < b -> measurable_fun setT g -> (forall t, 0 <= g t) ->
  (\int[line]_x \int[line]_s (ramp a x * (ramp b s * g (x + s)))%:E =
   (G a * G b / G (a + b))%:E * \int[line]_t (ramp (a + b) t * g t)%:E)%E.
Proof.
move=> a0 b0 mg g0; pose F (z : R * R) := g z.2 * (ramp a z.1 * ramp b (z.2 - z.1)).
have mF : measurable_fun setT F by apply: measurable_funM; [exact: measurableT_comp|measurable_form].
have F0 z : 0 <= F z by apply: mulr_ge0 => //; nonnegative.
transitivity (\int[line]_x \int[line]_t (F (x, t))%:E)%E.
  apply: eq_integral => x _; have mx := measurableT_comp mF (measurable_pair1 x).
  apply: etrans (integral_shift x mx (fun=> F0 _)); apply: eq_integral => s _.
  by congr EFin; rewrite /F /= [x + s - x]addrC addKr; ring.
rewrite (@fubini_tonelli _ _ _ _ _ line line (fun z => (F z)%:E) (measurable_EFin_on mF) F0).
have B0 : 0 <= G a * G b / G (a + b) by rewrite ltW// divr_gt0 ?mulr_gt0 ?gamma_gt0 ?addr_gt0.
rewrite -(integral_scale _ (frefl _))// => [||t]; [|exact: measurable_funM (measurable_ramp _) mg|].
  apply: eq_integral => t _; rewrite /F /= (integral_scale _ (frefl _))//; [|by measurable_form|by nonnegative].
  by rewrite ramp_convolution//; congr EFin; ring.
by rewrite mulr_ge0 ?ramp_ge0.
Qed.

Definition entry_sum n (v : vectors R n) := \sum_i v i 0.
Definition ramps n (al : 'I_n -> R) (v : vectors R n) := \prod_i ramp (al i) (v i 0).
Lemma ramps_ge0 n al (v : vectors R n) : 0 <= ramps al v.
Proof. by apply: prodr_ge0 => i _; exact: ramp_ge0. Qed.
Lemma measurable_entry_sum n : measurable_fun setT (@entry_sum n).
Proof. by apply: measurable_sum => i; exact: measurable_component. Qed.
Lemma measurable_ramps n al : measurable_fun setT (@ramps n al).
Proof.
rewrite /ramps; elim: (index_enum _) => [|i s IH]; first by under eq_fun do rewrite big_nil; exact: measurable_cst.
under eq_fun do rewrite big_cons; apply: measurable_funM IH.
exact: measurableT_comp (measurable_ramp _) (measurable_component i 0).
Qed.
Lemma measurable_liouville n al g :
  measurable_fun setT g -> measurable_fun setT (fun v : vectors R n => ramps al v * g (entry_sum v)).
Proof. by move=> mg; exact: measurable_funM (measurable_ramps al) (measurableT_comp mg (@measurable_entry_sum n)). Qed.
Lemma sum_gt0 n (al : 'I_n.+1 -> R) : (forall i, 0 < al i) -> 0 < \sum_i al i.
Proof. by move=> pos; rewrite big_ord_recl ltr_pwDl// sumr_ge0// => i _; exact: ltW. Qed.

(* Liouville's form of the integral, for any function of the sum of the entries. *)
Lemma liouville n (al : 'I_n.+1 -> R) g : (forall i, 0 < al i) -> measurable_fun setT g -> (forall t, 0 <= g t) ->
  (\int[power line n.+1]_v (ramps al v * g (entry_sum v))%:E =
   ((\prod_i G (al i)) / G (\sum_i al i))%R%:E * \int[line]_t (ramp (\sum_i al i) t * g t)%:E)%E.
Proof.
have step k (be : 'I_k.+1 -> R) (h : R -> R) : measurable_fun setT h -> (forall t, 0 <= h t) ->
    (\int[power line k.+1]_v (ramps be v * h (entry_sum v))%:E = \int[line]_x \int[power line k]_w
      (ramps (be \o lift ord0) w * (ramp (be ord0) x * h (x + entry_sum w)))%:E)%E.
  move=> mh h0; rewrite integral_powerS => [||v]; last by rewrite lee_fin mulr_ge0 ?ramps_ge0.
    apply: eq_integral => x _; apply: eq_integral => w _; rewrite mulrCA mulrA /ramps /entry_sum !big_ord_recl prepend0.
    by congr (_ * _ * h (_ + _))%:E; apply: eq_bigr => i _; rewrite prependS.
  exact: measurable_EFin_on (measurable_liouville be mh).
elim: n => [|n IH] in al g * => pos mg g0; rewrite step//.
  rewrite !big_ord_recl !big_ord0 mulr1 addr0 mulfV ?gt_eqF ?gamma_gt0// mul1e; apply: eq_integral => x _.
  by rewrite integral_power0 /ramps /entry_sum !big_ord0 mul1r addr0.
rewrite big_ord_recl [\sum_i al i]big_ord_recl; set a := al ord0; set A := \sum_i _; set P := \prod_i _.
have A0 : 0 < A by exact: sum_gt0.
have P0 : 0 <= P / G A by rewrite ltW// divr_gt0 ?gamma_gt0// prodr_gt0// => i _; exact: gamma_gt0.
have mx (x : R) : measurable_fun setT (fun s : R => g (x + s)) by apply: (measurableT_comp mg); measurable_form.
have h0 t : 0 <= P / G A * g t by exact: mulr_ge0.
transitivity (\int[line]_x \int[line]_s (ramp a x * (ramp A s * (P / G A * g (x + s))))%:E)%E.
  apply: eq_integral => x _; have mh := measurable_funM (measurable_cst (ramp a x)) (mx x).
  rewrite (IH _ (fun s => ramp a x * g (x + s))) => [|i|//|s]; [|exact: pos|by rewrite mulr_ge0 ?ramp_ge0].
  apply/esym/integral_scale => // [s||s]; [rewrite -/A -/P; ring|exact: measurable_funM (measurable_ramp _) mh|].
  by rewrite !mulr_ge0 ?ramp_ge0.
rewrite (@integral_convolution a A (fun t => P / G A * g t)) ?pos//; last exact: measurable_funM.
rewrite (integral_scale _ (fun t => mulrCA _ _ _))// => [||t]; last by rewrite mulr_ge0 ?ramp_ge0.
  rewrite muleA -EFinM; apply: (congr1 (fun x => x%:E * _)%E).
  by move: (G a) (G A) (G (a + A))^-1 (lt0r_neq0 (gamma_gt0 A0)) => x y z y0; field.
exact: measurable_funM (measurable_ramp _) mg.
Qed.

Lemma integral_euler a : 0 < a -> (\int[line]_t (ramp a t * expR (- t))%:E)%E = (G a)%:E.
Proof.
move=> a0; have := area_euler a; rewrite -area_weight0 area_weight// areaE => [[]//||]; [measurable_form|nonnegative].
Qed.

Lemma expR_sum n (f : 'I_n -> R) : expR (\sum_i f i) = \prod_i expR (f i).
Proof. exact: (big_morph _ (@expRD R) (@expR0 R)). Qed.

Variable n : nat.
Implicit Types (v : vectors R n.+1) (al : 'I_n.+1 -> R).
Definition orthant : set (vectors R n.+1) := cell (fun=> [set x | 0 < x]).
Definition exponentials v := ramps (fun=> 1) v * expR (- entry_sum v).
Definition normalize v : vectors R n.+1 := xite (orthant v) (ramp 0 (entry_sum v) *: (v : 'cV_n.+1)) v.

Lemma rampsE al v : ramps al v = xite (orthant v) (expR (\sum_i (al i - 1) * ln (v i 0))) 0.
Proof.
have [pos|out] := EM (orthant v).
  by rewrite xiteT// expR_sum; apply: eq_bigr => i _; rewrite -ramp_exp lnK//; exact: pos.
by rewrite xiteF//; move/existsNP: out => [i /negP/negPf vi]; rewrite /ramps (bigD1 i)//= {1}/ramp vi mul0r.
Qed.
Lemma exponentialsE v : exponentials v = xite (orthant v) (expR (- entry_sum v)) 0.
Proof.
rewrite /exponentials rampsE !xiteE big1 => [|i _]; last by rewrite subrr mul0r.
by case: ifP; rewrite ?expR0 ?mul1r ?mul0r.
Qed.
Lemma measurable_normalize : xmeasurable normalize.
Proof.
apply: xmeasurable_ite; [|apply/(@measurable_matrixP _ _ _ n 0) => i j|exact: measurable_id].
  by apply: measurable_cell => _; rewrite -set_itv_o_infty; exact: measurable_itv.
under eq_fun do rewrite mxE; apply: measurable_funM (measurable_component i j).
exact: measurableT_comp (measurable_ramp 0) (@measurable_entry_sum _).
Qed.

Lemma ramps_normalize al v : ramps al (normalize v) * exponentials v =
  ramps al v * (ramp (n.+1%:R - \sum_i al i + 1) (entry_sum v) * expR (- entry_sum v)).
Proof.
rewrite exponentialsE /normalize; have [pos|out] := EM (orthant v); last by rewrite !xiteF// rampsE xiteF// !mul0r.
have [t ->] : exists t, entry_sum v = expR t by exact/positive_exp/sum_gt0.
rewrite !xiteT// mulrA !ramp_exp; congr (_ * _); rewrite /ramps.
under eq_bigr do rewrite mxE rampM ?expR_gt0// powR_exp.
by rewrite big_split /= mulrC -expR_sum -mulr_suml sumrB sumr_const card_ord; congr (_ * expR _); ring.
Qed.

(* The measure and the functions are given by equations, so that the axiom's own forms of them fit. *)
Lemma dirichlet al mu e X f : (forall i, 0 < al i) -> mu = power line n.+1 ->
  e =1 (fun v => fin (exponentials v)) -> X =1 normalize -> f =1 (fun v => fin (ramps al v)) ->
  xintegral (xwith_density (image_law (xwith_density mu e) X) (fun=> fin (1 / G n.+1%:R))) f =
  fin ((\prod_i G (al i)) / G (\sum_i al i)).
Proof.
move=> pos -> /funext -> /funext -> /funext ->.
have Gd := gamma_gt0 (ltr0Sn R n); have k0 : 0 <= 1 / G n.+1%:R by rewrite ltW// divr_gt0.
have mexp : measurable_fun setT (fun t : R => expR (- t)) by measurable_form.
have e0 v : 0 <= exponentials v by rewrite mulr_ge0 ?ramps_ge0 ?expR_ge0.
have dens := @weighted_density _ _ _ (power line n.+1) exponentials (measurable_liouville _ mexp) e0.
set P := xwith_density (power _ _) _ in dens *; have P1 : xis_probability P.
  have [_ _ E] := dens; rewrite /xis_probability E// (liouville _ mexp)// => [|t]; last exact: expR_ge0.
  rewrite sumr_const card_ord integral_euler// -EFinM divfK ?gt_eqF// big1// => _ _.
  by rewrite /gamma_derivative area_weight0 euler1.
have mr := measurable_ramps al; have r0 := ramps_ge0 al.
rewrite xintegral_ge0//; last exact/measurable_EFinP.
rewrite (density_integral (weighted_density _ (measurable_cst _) (fun=> k0)))//; last exact/measurable_EFinP.
rewrite (integral_scale _ (fun v => mulrC (ramps al v) _))//.
rewrite (ge0_integral_change measurable_normalize (image_lawE P1 measurable_normalize))//; last exact/measurable_EFinP.
rewrite (density_integral dens (measurable_EFin_on (measurableT_comp mr measurable_normalize)) (fun=> r0 _)).
under eq_integral do rewrite -EFinM ramps_normalize.
rewrite (@liouville _ _ (fun t => ramp _ t * expR (- t)))//; [|by measurable_form|by nonnegative].
rewrite (eq_integral (fun t => (ramp n.+1%:R t * expR (- t))%:E)) => [|t _].
  by rewrite integral_euler//; congr (fin _); rewrite mul1r mulrC mulfK ?gt_eqF.
have [t0|/positive_exp[s ->]] := leP t 0; first by rewrite !ramp_le0// !mul0r.
by rewrite !ramp_exp mulrA -expRD; congr (expR _ * _)%:E; ring.
Qed.
End Dirichlet.

Theorem axiom_dirichlet_integral : Axiom_dirichlet_integral.
Proof.
move=> R n alpha _ finite positive; pose al (i : 'I_n.+1) := real (alpha (fin (Posz i.+1)%:~R)).
have alE (i : 'I_n.+1) : alpha (fin (Posz i.+1)%:~R) = fin (al i) by exact/xfiniteE/finite.
have pos i : 0 < al i by rewrite -xlt_fin -alE; apply/positive/indexP; exists i.
have [G0 GA] := (fun i => gamma_gt0 (pos i), gamma_gt0 (sum_gt0 pos)).
have inside (v : matrices R n 0) : (forall k : int, xle (fin (1 : R)) (fin k%:~R) /\
    xle (fin k%:~R) (xrows (xidentity : matrices R n n)) -> xlt (fin 0) (xentry v (fin k%:~R) (fin 1))) = orthant v.
  apply/propext; split => [vk i|vi k /indexP[i ->]]; last by rewrite xentry_column; exact: vi.
  by rewrite /= -xlt_fin -xentry_column; apply/vk/indexP; exists i.
have sum (v : matrices R n 0) := xsum1_ord (f := fun k => xentry v (fin k%:~R) (fin 1)) (xentry_column v).
rewrite (xsum1_ord (f := fun k => alpha (fin k%:~R)) alE).
rewrite [in RHS](xsum1_ord (g := fun i => ln (gamma_derivative 0 (al i)))) => [|i]; last first.
  by rewrite alE xgammaE// /xlog G0.
rewrite (xgammaE (sum_gt0 pos)) (xgammaE (ltr0Sn R n)) [in RHS]/xlog GA [RHS]/= expRB (lnK GA) expR_sum.
under eq_bigr => i _ do rewrite (lnK (G0 i)).
rewrite (xdiv_fin 1 (lt0r_neq0 (gamma_gt0 (ltr0Sn R n)))).
apply: (dirichlet pos (lebesgue_power n (@line_mass R))) => v; rewrite inside.
- by rewrite sum exponentialsE !xiteE; case: ifP.
- rewrite sum /normalize !xiteE; case: asboolP => // /sum_gt0 s0.
  by rewrite xdiv_fin ?gt_eqF// /ramp s0 sub0r powR_inv1 ?ltW// mul1r.
- rewrite rampsE !xiteE; case: asboolP => // v0.
  by rewrite (xsum1_ord (g := fun i => (al i - 1) * ln (v i 0)))// => i; rewrite alE xentry_column /xlog v0.
Qed.
