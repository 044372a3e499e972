(* The recurrence, smoothness and measurability of Γ, from Euler's integral on the logarithmic scale. *)
From Pbsym Require Import Statements Basics Integration Derivatives Measurability Differentiation IntegralTables.
From mathcomp Require Import ring lra.
Set Implicit Arguments. Unset Strict Implicit.

Section Gamma.
Context {R : realType}.
Implicit Types (a b s t u x : R) (n : nat).

Lemma area_dominated (f g : R -> R) :
  measurable_fun setT f -> measurable_fun setT g -> (forall t, `|f t| <= g t) -> xfinite (area g) -> xfinite (area f).
Proof.
move=> mf mg fg; have g0 t : 0 <= g t by exact: le_trans (fg t).
rewrite areaE// => /xfiniteP[k [gk]]; have int : (xlebesgue : meas R R).-integrable setT (EFin \o f).
  apply/integrableP; split; first exact/measurable_EFinP.
  apply: le_lt_trans (ltry k); rewrite -gk; apply: ge0_le_integral => //=.
  - by apply/measurable_EFinP; exact: measurableT_comp.
  - by move=> t _; exact: g0.
  - exact/measurable_EFinP.
  - by move=> t _; exact: fg.
by rewrite /area xintegral_integrable// -(fineK (integral_fune_fin_num measurableT int)).
Qed.

Lemma area_derivative (f df : R -> R -> R) (g : R -> R) x s : 0 < s -> (forall u, measurable_fun setT (f u)) ->
  (forall u t, is_derive u 1 (f^~ t) (df u t)) -> (forall u t, `|u - x| < s -> `|df u t| <= g t) ->
  xfinite (area (f x)) -> xfinite (area g) -> xderivative (fun u => area (f u)) (fin x) = area (df x).
Proof.
move=> s0 mf D bound fx fg.
have E u t : xderivative (fun v => fin (f v t)) (fin u) = fin (df u t) by apply: xderivativeE (D u t); exact: filterE.
rewrite (@axiom_differentiation_under_integral R _ R s (fun z t => fin (f (real z) t)) _ x (fun t => fin (g t)))//.
- by apply: eq_xintegral => t; exact: E.
- by move=> u; exact: xmeasurable_fin (mf u).
- by apply: aeW => t u /(bound u t); rewrite E.
Qed.

(* The area under `weight n a` is the n-th derivative of Γ at a. *)
Definition weight n a t := t ^+ n * expR (a * t - expR t).
Lemma measurable_weight n a : measurable_fun setT (weight n a).
Proof. by apply: measurable_funM; [exact: exprn_measurable|measurable_form]. Qed.
Lemma area_weight0 a : area (weight 0 a) = euler a.
Proof. by rewrite -area_euler_log; congr area; apply/funext => t; rewrite /weight mul1r. Qed.

(* A power of t is absorbed by moving a a little to either side. *)
Lemma weight_bound n x : 0 < x -> exists s (g : R -> R),
  [/\ 0 < s, measurable_fun setT g, xfinite (area g) & forall u t, `|u - x| < s -> `|weight n u t| <= g t].
Proof.
move=> x0; pose s := x / 2 / n.+1%:R; have s0 : 0 < s by rewrite !divr_gt0.
have sx : s * n%:R + s = x / 2 by rewrite /s; field; rewrite nat1r pnatr_eq0.
pose e a t := expR (a * t - expR t); exists s, (fun t => s ^- n * (e (x / 2) t + e (x + x / 2) t)); split => //.
- by rewrite /e; measurable_form.
- have finite a : 0 < a -> exists k, area (e a) = fin k.
    by move=> /euler_finite[k E _]; exists k; exact: etrans (area_euler_log a) E.
  have [|a Ea] := finite (x / 2); first lra.
  have [|b Eb] := finite (x + x / 2); first lra.
  rewrite (area_change (k := s ^- n) (c := 0) (area_linear (k := 1) Ea Eb (frefl _)) (oner_neq0 R)) => [|t].
    exact: I.
  by rewrite normr1 mulr1 !mul1r addr0.
move=> u t; rewrite ltr_distl => /andP[lo hi]; rewrite ler_pdivlMl ?exprn_gt0// normrM normrX mulrA -exprMn.
rewrite (ger0_norm (expR_ge0 _)); apply: (@le_trans _ _ (expR (s * `|t|) ^+ n * e u t)).
  rewrite ler_pM2r ?expR_gt0// lerXn2r ?nnegrE ?expR_ge0 ?(mulr_ge0 (ltW s0))//.
  by apply: le_trans (expR_ge1Dx _); rewrite lerDr.
rewrite -expRM_natl -expRD mulrA (mulrC _ s); move: (s * n%:R) sx => r rs; have [t0|t0] := leP 0 t.
  by apply: ler_wpDl; rewrite ?expR_ge0// ler_expR ger0_norm//; nra.
by apply: ler_wpDr; rewrite ?expR_ge0// ler_expR ltr0_norm//; nra.
Qed.

Definition gamma_derivative n a := real (area (weight n a)).
Lemma area_weight n x : 0 < x -> area (weight n x) = fin (gamma_derivative n x).
Proof.
move=> /(weight_bound n)[s [g [s0 mg fg bound]]]; apply/xfiniteE/(area_dominated (measurable_weight n x) mg) => // t.
by apply: bound; rewrite subrr normr0.
Qed.
Lemma is_derive_gamma n x : 0 < x -> is_derive x 1 (gamma_derivative n) (gamma_derivative n.+1 x).
Proof.
move=> x0; have [s [g [s0 _ fg bound]]] := weight_bound n.+1 x0.
suff /xderivativeP[_ D] : xderivative (fun u => area (weight n u)) (fin x) = fin (gamma_derivative n.+1 x).
  exact: D.
rewrite -area_weight//; apply: (area_derivative s0 (measurable_weight n) _ bound); rewrite ?area_weight// => u t.
by rewrite /weight; apply: is_derive_eq; rewrite exprS /GRing.scale /=; ring.
Qed.

Lemma xgammaE x : 0 < x -> xgamma (fin x) = fin (gamma_derivative 0 x).
Proof. by move=> x0; rewrite /xgamma x0 -area_weight0 area_weight. Qed.
Lemma gamma_gt0 x : 0 < x -> 0 < gamma_derivative 0 x.
Proof. by move=> /euler_finite[k]; rewrite /gamma_derivative area_weight0 => ->. Qed.
Lemma xderivative_gamma x : 0 < x -> xderivative (fun u => xgamma (fin u)) (fin x) = fin (gamma_derivative 1 x).
Proof. by move=> x0; apply: xderivativeE (is_derive_gamma 0 x0); apply: filterS (lt_nbhsr x0); exact: xgammaE. Qed.
Lemma xdigammaE x : 0 < x -> xdigamma (fin x) = fin (gamma_derivative 1 x / gamma_derivative 0 x).
Proof. by move=> x0; rewrite /xdigamma xderivative_gamma// xgammaE// xdiv_fin// gt_eqF// gamma_gt0. Qed.

(* Differentiate ∫ exp(a t - b e^t) dt = b^(-a) Γ(a) in b, at 1. *)
Lemma gamma_recurrence x : 0 < x -> gamma_derivative 0 (x + 1) = x * gamma_derivative 0 x.
Proof.
move=> x0; have x1 : 0 < x + 1 by lra.
pose f a b t := expR (a * t - b * expR t).
have scaled k a b : 0 < a -> 0 < b -> area (fun t => k * f a b t) = fin (k * expR (- a * ln b) * gamma_derivative 0 a).
  move=> a0 b0; apply: (@area_change _ _ _ (k * expR (- a * ln b)) 1 (ln b) _ (area_weight 0 a0)) => // t.
  rewrite /weight normr1 mulr1 !mul1r -mulrA -expRD (expRD t) lnK//; congr (_ * expR _); ring.
have D : is_derive (1 : R) 1 (fun b => 1 * expR (- x * ln b) * gamma_derivative 0 x) (- x * gamma_derivative 0 x).
  have dl := @is_derive1_ln R 1 ltr01.
  by apply: is_derive_eq; rewrite /GRing.scale /= ln1 !mulr0 expR0 invr1; ring.
have := @area_derivative (fun b t => 1 * f x b t) (fun b t => -1 * f (x + 1) b t)
  (fun t => 1 * f (x + 1) 2^-1 t) 1 2^-1.
rewrite (xderivativeE _ D) ?scaled//; last by apply: filterS (lt_nbhsr ltr01) => b; exact: scaled.
move=> /(_ _ _ _ _ I I)/wrap[|b|b t|b t|[]]; [by rewrite invr_gt0|..|by rewrite ln1 !mulr0 expR0; lra].
- by rewrite /f; measurable_form.
- rewrite /f; apply: is_derive_eq; rewrite (_ : (x + 1) * t - _ = t + (x * t - b * expR t)) ?(expRD t); last ring.
  by rewrite /GRing.scale /=; ring.
- by rewrite ltr_distl mulN1r normrN mul1r ger0_norm ?expR_ge0// ler_expR; have := expR_gt0 t; nra.
Qed.

Lemma measurable_euler : xmeasurable (@euler R).
Proof.
rewrite (_ : euler = fun a => Def (\int[xlebesgue]_t (expR (a * t - expR t))%:E)%E).
  apply: xmeasurable_Def.
  apply: (@measurable_fun_fubini_tonelli_F _ _ R R R (xlebesgue : meas R R)
    (fun z => (expR (z.1 * z.2 - expR z.2))%:E)).
    by apply/measurable_EFinP; measurable_form.
  by move=> z; exact: expR_ge0.
by apply/funext => a; rewrite -area_euler_log areaE => [||t]; [|measurable_form|exact: expR_ge0].
Qed.

Lemma measurable_gamma_real : xmeasurable (fun x => xgamma (fin x)).
Proof.
pose h (k : int) x := if 0 < x then euler x else xdiv (euler (x + `|k|.+1%:R)) (fin (\prod_(i < `|k|.+1) (x + i%:R))).
apply: (@measurable_switch _ R _ _ int (@Num.floor R) h) => k.
  rewrite (_ : [set _ | _] = `[k%:~R, (k + 1)%:~R[%classic)//.
  by apply/funext => x; rewrite /= in_itv /= -floor_eq; apply/propext; split => /eqP.
apply: measurable_fun_ifT; [exact: measurable_fun_ltr|exact: measurable_euler|].
apply: axiom_measurable_div; first by apply: (measurableT_comp measurable_euler); measurable_form.
apply: xmeasurable_fin; elim: `|k|.+1 => [|n IH].
  by under eq_fun do rewrite big_ord0; exact: measurable_cst.
by under eq_fun do rewrite big_ord_recr /=; apply: (measurable_funM IH); measurable_form.
Qed.
End Gamma.

Theorem axiom_gamma_step : Axiom_gamma_step.
Proof. by move=> R x; rewrite xlt_fin => x0; rewrite /xadd !xgammaE ?gamma_recurrence ?addr_gt0. Qed.

Theorem axiom_gamma_range : Axiom_gamma_range.
Proof.
move=> R x; rewrite xlt_fin => x0; have g0 := gamma_gt0 x0; rewrite xgammaE// xdigammaE//; do 3!split => //.
rewrite (xderivativeE _ (is_deriveM (is_derive_gamma 1 x0) (is_deriveV (lt0r_neq0 g0) (is_derive_gamma 0 x0))))//.
by apply: filterS (lt_nbhsr x0); exact: xdigammaE.
Qed.

Theorem axiom_derivative_gamma : Axiom_derivative_gamma.
Proof.
move=> R f x df; have [g [y [_ fx _ _]]] := xderivative_finite df; rewrite {1}fx xlt_fin => g0.
rewrite (xderivative_comp (o := xgamma) df) fx xderivative_gamma// xgammaE// xdigammaE//.
by congr (xmul (fin _)); rewrite mulrC divfK// gt_eqF// gamma_gt0.
Qed.

Theorem axiom_measurable_gamma : Axiom_measurable_gamma.
Proof.
move=> R d T f mf; apply: (measurable_cases (F := fun a _ => xgamma a) mf); try exact: measurable_cst.
exact: measurableT_comp measurable_gamma_real (xmeasurable_real mf).
Qed.
