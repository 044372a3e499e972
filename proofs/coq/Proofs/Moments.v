(* The first two moments, from the derivatives of the moment generating function on one side of zero. *)
From Pbsym Require Import Statements Basics Integration Derivatives.
From mathcomp Require Import ring lra.
Set Implicit Arguments. Unset Strict Implicit.

Section Quotients.
Context {R : realType}.
Implicit Types (F D : R -> R) (t x y : R).
Lemma right_quotient F y : is_derive (0 : R) 1 F y -> (F t - F 0) / t @[t --> 0^'+] --> y.
Proof.
move=> [dF <-]; apply: cvg_trans dF => A /=; rewrite !nbhs_simpl /= /at_right /dnbhs /within /=.
by apply: filterS => t /= + t0; rewrite addr0 [_%:A]mulr1 mulrC gt_eqF//; apply.
Qed.

Lemma is_derive_scaled F x t y : is_derive (t * x) 1 F y -> is_derive t 1 (fun t => F (t * x)) (y * x).
Proof.
move=> dF; apply: (@is_derive1_comp _ F (fun t => t * x)).
by apply: is_derive_eq; rewrite scaler0 add0r [_%:A]mulr1.
Qed.

(* The second difference tends to the second derivative, by the mean value theorem. *)
Lemma second_difference F D e y : 0 < e -> (forall t, 0 <= t <= e -> is_derive t 1 F (D t)) ->
  is_derive (0 : R) 1 D y -> (F (t + t) - 2 * F t + F 0) / t ^+ 2 @[t --> 0^'+] --> y.
Proof.
move=> e0 dF /right_quotient/cvgrPdist_le dD; apply/cvgrPdist_le => c c0.
have /dD[b /= b0 close] : 0 < c / 3 by lra.
have line t : 0 < t < b -> `|y * t - (D t - D 0)| <= c / 3 * t.
  move=> /andP[t0 tb]; rewrite -ler_pdivrMr// -[X in _ / X]gtr0_norm// -normf_div mulrBl mulfK ?gt_eqF//.
  by apply: close; rewrite //= sub0r normrN gtr0_norm.
near=> t; have t0 : 0 < t by near: t; exact: nbhs_right_gt.
have te : t < e / 2 by near: t; apply: nbhs_right_lt; lra.
have tb : t < b / 2 by near: t; apply: nbhs_right_lt; lra.
have [|u /andP[u0 ut]] := @mean_value _ (fun u => F (u + t) - F u) (fun u => D (u + t) - D u) _ _ t0.
  move=> u ut; apply: is_deriveB; last by apply: dF; lra.
  rewrite -[D _]mulr1; apply: (@is_derive1_comp _ F (fun u => u + t)); first by apply: dF; lra.
  by apply: is_derive_eq; rewrite addr0.
rewrite add0r subr0 => mv; rewrite (_ : _ + F 0 = (D (u + t) - D u) * t); last lra.
rewrite (_ : y - _ = (y * t - (D (u + t) - D u)) / t); last by field; rewrite gt_eqF.
rewrite normf_div (gtr0_norm t0) ler_pdivrMr//.
have /line : 0 < u < b by lra.
have /line : 0 < u + t < b by lra.
by rewrite !ler_norml; nra.
Unshelve. all: by end_near. Qed.

Definition slope t x := (expR (t * x) - 1) / t.
Lemma slope_ge t x : 0 < t -> x <= slope t x.
Proof. by move=> t0; rewrite ler_pdivlMr//; have := expR_ge1Dx (t * x); lra. Qed.
Lemma slope_le t e x : 0 < t <= e -> slope t x <= slope e x.
Proof.
move=> /andP[t0 te]; rewrite /slope ler_pdivrMr// mulrAC ler_pdivlMr ?(lt_le_trans t0)//.
have tangent y : expR (t * x) * (1 + (y - t * x)) <= expR y.
  by rewrite -[in leRHS](subrK (t * x) y) expRD mulrC ler_pM2r ?expR_gt0// expR_ge1Dx.
by have := tangent 0; have := tangent (e * x); rewrite expR0; nra.
Qed.
Lemma slope_cvg x : slope t x @[t --> 0^'+] --> x.
Proof.
have /right_quotient := @is_derive_scaled expR x 0 _ (is_derive_expR _).
by rewrite mul0r expR0 mul1r.
Qed.
End Quotients.

Section Means.
Context {R : realType} {d} {T : measurableType d} (P : meas R T) (P1 : xis_probability P).
Implicit Types (g h : T -> R) (x y t e : R).
Definition mean g x := xintegral P (fun w => fin (g w)) = fin x.
Lemma mean_eq g h x y : mean g x -> g =1 h -> x = y -> mean h y.
Proof. by move=> + /funext <- <-. Qed.
Lemma mean_cst x : mean (fun=> x) x.
Proof. by rewrite /mean xexpectation_cst. Qed.
Lemma meanD g h x y : mean g x -> mean h y -> mean (fun w => g w + h w) (x + y).
Proof.
by move=> gx hy; have := @xintegral_add _ _ _ P (fun w => fin (g w)) (fun w => fin (h w)); rewrite gx hy; apply.
Qed.
Lemma meanZ y g x : mean g x -> mean (fun w => y * g w) (y * x).
Proof. by move=> gx; have := @xintegral_scale _ _ _ P y (fun w => fin (g w)); rewrite gx; apply; left. Qed.
Lemma meanP g x : measurable_fun setT g -> mean g x -> P.-integrable setT (EFin \o g) /\ (\int[P]_w (g w)%:E = x%:E)%E.
Proof.
move=> /measurable_EFinP mg gx; suff ig : P.-integrable setT (EFin \o g).
  by split => //; move: gx; rewrite /mean xintegral_integrable// => -[].
have [|r [_ /integrableP[mr lt] gr _]] := @xintegral_finite _ _ _ P (fun w => fin (g w)); first by rewrite gx.
apply/integrableP; split => //; apply: le_lt_trans lt; apply: ae_ge0_le_integral => //; do ?exact: measurableT_comp.
by apply: filterS gr => w /= [->].
Qed.

(* Fatou's lemma makes the limit integrable, and then the convergence is dominated. *)
Lemma mean_limit (h : R -> T -> R) (m : R -> R) g b x y e : 0 < e -> measurable_fun setT b -> mean b y ->
  (forall t, 0 < t <= e -> [/\ measurable_fun setT (h t), mean (h t) (m t) & forall w, 0 <= h t w <= g w + b w]) ->
  (forall w, h t w @[t --> 0^'+] --> g w) -> m t @[t --> 0^'+] --> x -> mean g x.
Proof.
move=> e0 mb /(meanP mb)[ib _] each hg mx; pose t n := e * harmonic n.
have t0 n : 0 < t n by rewrite mulr_gt0// harmonic_gt0.
have te n : 0 < t n <= e by rewrite t0 ger_pMr//= invf_le1// ler1n.
have along (F : R -> R) z : F t @[t --> 0^'+] --> z -> (F (t n))%:E @[n --> \oo] --> z%:E.
  move=> /cvg_at_rightP Fz; apply: cvg_EFin; first exact: nearW.
  by apply: Fz; split => //; rewrite -(mulr0 e); apply: cvgMr; exact: cvg_harmonic.
pose u n w := (h (t n) w)%:E.
have mu n : measurable_fun setT (u n) by have [/measurable_EFinP] := each _ (te n).
have bounds n w : 0 <= h (t n) w <= g w + b w by have [] := each _ (te n).
have u0 n w : (0 <= u n w)%E by have /andP[] := bounds n w.
have ug w : u ^~ w @ \oo --> (g w)%:E := along _ _ (hg w).
have ux : (\int[P]_w u n w)%E @[n --> \oo] --> x%:E.
  by under eq_fun => n do have [mh /(meanP mh)[_ ->] _] := each _ (te n); exact: along.
have mg : measurable_fun setT (EFin \o g) by apply: (emeasurable_fun_cvg u) => // w _; exact: ug.
have ig : P.-integrable setT (EFin \o g).
  apply/integrableP; split => //; apply: le_lt_trans (ltry x).
  have := fatou P measurableT mu (fun n w _ => u0 n w); rewrite (cvg_limn_einf_sup ux).1.
  congr (_ <= _)%E; apply: eq_integral => w _; rewrite (cvg_limn_einf_sup (ug w)).1 gee0_abs//.
  by rewrite /= -(cvg_lim _ (ug w))//; apply: lime_ge; [exact: cvgP (ug w)|exact: nearW].
have [||_ _ lim] := dominated_convergence measurableT mu mg _ (integrableD measurableT ig ib).
- by apply: aeW => w _; exact: ug.
- by apply: aeW => w n _; rewrite gee0_abs//; have /andP[] := bounds n w.
by rewrite /mean xintegral_integrable// -(cvg_lim _ lim)// (cvg_lim _ ux).
Qed.

Variables (g : T -> R) (M : R -> R) (e : R).
Hypotheses (mg : measurable_fun setT g) (e0 : 0 < e).
Hypothesis generating : forall t, 0 <= t <= e -> mean (fun w => expR (t * g w)) (M t).
Let M0 : M 0 = 1.
Proof.
have /generating : 0 <= (0 : R) <= e by rewrite lexx ltW.
by rewrite /mean; under eq_xintegral do rewrite mul0r expR0; rewrite mean_cst => -[].
Qed.
Let measurable_slope t : measurable_fun setT (fun w => slope t (g w)).
Proof. by apply: measurable_funM => //; apply: measurable_funB => //; do 2 apply: measurableT_comp => //. Qed.
Let mean_slope t : 0 <= t <= e -> mean (fun w => slope t (g w)) ((M t - M 0) / t).
Proof.
by move=> /generating/meanD/(_ (mean_cst (-1)))/(meanZ t^-1)/mean_eq; apply=> [w|]; rewrite mulrC ?M0.
Qed.

Lemma first_mean y : is_derive (0 : R) 1 M y -> mean g y.
Proof.
move=> /right_quotient dM; have /mean_slope top : 0 <= e <= e by rewrite lexx ltW.
suff : mean (fun w => slope e (g w) - g w) ((M e - M 0) / e - y).
  by move=> /(meanZ (-1))/(meanD top)/mean_eq; apply=> [w|]; lra.
apply: (@mean_limit (fun t w => slope e (g w) - slope t (g w)) (fun t => (M e - M 0) / e - (M t - M 0) / t)
  _ _ _ _ _ e0 (measurable_cst _) (mean_cst 0)) => [t te|w|].
- split => [||w]; first exact: measurable_funB.
    have /mean_slope/(meanZ (-1))/(meanD top)/mean_eq : 0 <= t <= e by lra.
    by apply=> [w|]; lra.
  by have := slope_le (g w) te; have /andP[/(slope_ge (g w)) + _] := te; rewrite /cst; lra.
- by apply: cvgB; [exact: cvg_cst|exact: slope_cvg].
- by apply: cvgB; [exact: cvg_cst|exact: dM].
Qed.

Lemma second_mean (D : R -> R) y : (forall t, 0 <= t <= e -> is_derive t 1 M (D t)) -> is_derive (0 : R) 1 D y ->
  mean (fun w => g w ^+ 2) y.
Proof.
move=> dM /(second_difference e0 dM) lim; have half : 0 < e / 2 by rewrite divr_gt0.
have square t : 0 < t <= e / 2 -> mean (fun w => slope t (g w) ^+ 2) ((M (t + t) - 2 * M t + M 0) / t ^+ 2).
  move=> te; have t0 : t != 0 by lra.
  have /generating two : 0 <= t + t <= e by lra.
  have /generating/(meanZ (-2))/(meanD two)/meanD/(_ (mean_cst 1))/(meanZ (t ^- 2))/mean_eq : 0 <= t <= e by lra.
  by apply=> [w|]; rewrite /slope ?M0 ?[(t + t) * _]mulrDl ?expRD; field.
have /square top : 0 < e / 2 <= e / 2 by rewrite half lexx.
apply: (@mean_limit (fun t w => slope t (g w) ^+ 2) _ _ _ _ _ _ half _ top _ _ lim) => [|t te|w].
- exact: measurable_funX.
- split => [||w]; [exact: measurable_funX|exact: square|rewrite sqr_ge0 /=].
  have := slope_le (g w) te; have /andP[/(slope_ge (g w)) + _] := te.
  by have [] := leP 0 (slope t (g w)); nra.
- exact: (cvgM (@slope_cvg _ (g w)) (@slope_cvg _ (g w))).
Qed.
End Means.

Section Cumulants.
Context {R : realType} {d} {T : measurableType d} (P : meas R T) (f : T -> ext R) (phi : R -> ext R) (s : R).
Hypotheses (P1 : xis_probability P) (s0 : s != 0) (finite : {ae P, forall w, xfinite (f w)}).
Definition between u := xle (fin 0) (xdiv (fin u) (fin s)) /\ xle (xdiv (fin u) (fin s)) (fin 1).
Hypothesis cumulant : forall u, between u -> xintegral P (fun w => xexp (xmul (fin u) (f w))) = xexp (phi u).
Lemma between_scaled t : 0 <= t <= 1 -> between (t * s).
Proof. by rewrite /between xdiv_fin// mulfK// => /andP. Qed.

(* Scaling by s puts the given side on the right of zero. *)
Lemma cumulant_mean t : 0 <= t <= 1 -> xfinite (phi (t * s)) ->
  mean P (fun w => expR (t * (s * real (f w)))) (expR (real (phi (t * s)))).
Proof.
move=> /between_scaled/cumulant + /xfiniteP[x E]; rewrite /mean E [xexp (fin _)]/= => <-.
by apply: xintegral_ae; apply: filterS finite => w /xfiniteP[y ->]; rewrite mulrA.
Qed.
Lemma cumulant0 : xfinite (phi 0) -> expR (real (phi 0)) = 1.
Proof.
have := @cumulant_mean 0; rewrite lexx ler01 mul0r /mean => /(_ isT)/[apply].
by under eq_xintegral do rewrite mul0r expR0; rewrite xexpectation_cst// => -[].
Qed.
Lemma cumulant_derive t y : xderivative phi (fin (t * s)) = fin y ->
  is_derive t 1 (fun t => expR (real (phi (t * s)))) (expR (real (phi (t * s))) * (y * s)).
Proof. by move=> /xderivativeP[_ /is_derive_scaled]; exact: (@is_derive1_comp _ expR). Qed.
End Cumulants.

Theorem axiom_first_moment : Axiom_first_moment.
Proof.
move=> R d T s f P phi P1 s_0 /xmeasurable_real mf finite cumulant /xfiniteP[y /[dup] dphi ->].
red in finite.
have s0 : s != 0 by apply: contra_not_neq s_0 => ->.
have /xderivativeP[near0 _] := dphi; have := @cumulant_derive R (fun u => phi (fin u)) s 0 y.
have f0 : xfinite (phi (fin 0)) by have /= -> := nbhs_singleton near0.
rewrite mul0r (cumulant0 (phi := fun u => phi (fin u)) P1 s0 finite cumulant f0) => /(_ dphi) dM.
have /nbhs_ballP[b /= b0 close] : \forall t \near 0, xfinite (phi (fin (t * s))).
  have := @mulrr_continuous _ s 0; rewrite /continuous_at mul0r => /(_ [set u | xfinite (phi (fin u))]); apply.
  by apply: filterS near0 => u /= ->.
have e0 : 0 < Num.min 1 (b / 2) by rewrite lt_min; lra.
have : mean P (fun w => s * real (f w)) (1 * (y * s)).
  apply: (first_mean P1 _ e0 _ dM) => [|t]; first exact: measurable_funM.
  rewrite le_min => te; apply: (cumulant_mean s0 finite cumulant); first lra.
  by apply: close; rewrite /ball /= sub0r normrN ger0_norm; lra.
move=> /(meanZ s^-1); rewrite /mean mul1r [y * s]mulrC mulKf// => <-.
by apply: xintegral_ae; apply: filterS finite => w /xfiniteP[x ->]; rewrite mulKf.
Qed.

Theorem axiom_second_moment : Axiom_second_moment.
Proof.
move=> R d T s f P phi psi P1 s_0 /xmeasurable_real mf finite cumulant first /xfiniteP[y /[dup] dpsi ->].
red in finite.
have s0 : s != 0 by apply: contra_not_neq s_0 => ->.
pose M t := expR (real (phi (fin (t * s)))); pose p t := real (psi (fin (t * s))).
have dphi t : 0 <= t <= 1 -> xderivative (fun u => phi (fin u)) (fin (t * s)) = fin (p t).
  by move=> /(between_scaled s0)/first[/xfiniteE <-].
have fphi t : 0 <= t <= 1 -> xfinite (phi (fin (t * s))) by move=> /dphi/xderivativeP[/nbhs_singleton ->].
have dM (t : R) : 0 <= t <= 1 -> is_derive t 1 M (M t * (p t * s)) by move=> /dphi/cumulant_derive.
have zero : 0 <= (0 : R) <= 1 by lra.
have M0 : M 0 = 1.
  by have := fphi _ zero; rewrite /M mul0r; exact: (cumulant0 (phi := fun u => phi (fin u)) P1 s0 finite cumulant).
move/xderivativeP: dpsi => [/nbhs_singleton -> dpsi].
have dp : is_derive (0 : R) 1 p (y * s) by apply: (@is_derive_scaled _ (fun u => real (psi (fin u)))); rewrite mul0r.
have : mean P (fun w => (s * real (f w)) ^+ 2) (s ^+ 2 * (y + p 0 ^+ 2)).
  apply: (second_mean P1 _ ltr01 _ dM) => [|t t1|]; first exact: measurable_funM.
    exact: (cumulant_mean s0 finite cumulant t1 (fphi _ t1)).
  apply: is_derive_eq (is_deriveM (dM _ zero) (is_deriveM dp (is_derive_cst s _ _))) _.
  by rewrite /GRing.scale /= !fctE M0; ring.
move=> /(meanZ (s ^- 2)); rewrite /mean mulKf ?expf_neq0// /p mul0r (xpower_nat _ 2) [xadd _ _]/= => <-.
apply: xintegral_ae; apply: filterS finite => w /xfiniteP[x ->].
by rewrite (xpower_nat _ 2) exprMn mulKf ?expf_neq0.
Qed.
