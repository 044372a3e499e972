(* Absolute continuity and densities of products and of samples. *)
From Pbsym Require Import Statements Basics Folds Integration Products RadonNikodym.
Set Implicit Arguments. Unset Strict Implicit.

Section Pairs.
Context {R : realType} {d e} {T : measurableType d} {U : measurableType e}.

Lemma density_product (Q P : meas R T) (Q2 P2 : meas R U) r s : is_density Q P r -> is_density Q2 P2 s ->
  is_density (xproduct_measure Q Q2) (xproduct_measure P P2) (fun z => r z.1 * s z.2).
Proof.
move=> dr [ms s0 sE]; have [mr r0 _] := dr.
have mrs : measurable_fun setT (fun z : T * U => r z.1 * s z.2) by apply: measurable_funM; exact: measurableT_comp.
have rs0 (z : T * U) : 0 <= r z.1 * s z.2 by exact: mulr_ge0.
split => // A mA; rewrite xproduct_measureE// integral_mkcond integral_xproduct_measure fubini_tonelli1; first last.
- by apply: erestrict_ge0 => z _; exact: rs0.
- exact/(measurable_restrictT _ mA)/measurable_EFin_on.
rewrite [LHS](density_integral dr)//=; last exact: measurable_fun_xsection.
apply: eq_integral => w _; have mAw := measurable_xsection w mA.
rewrite sE// -ge0_integralZr ?lee_fin//; [|exact: measurable_EFin_on|by move=> v _; exact: s0].
by rewrite integral_mkcond; apply: eq_integral => v _; rewrite !patchE mem_xsection muleC.
Qed.

(* A density that is a function of X is a density of the laws of X. *)
Lemma density_image (Q P : meas R T) (X : T -> U) (r : U -> R) :
  xis_probability Q -> xis_probability P -> xmeasurable X ->
  measurable_fun setT r -> (forall z, 0 <= r z) -> is_density Q P (fun w => r (X w)) ->
  is_density (image_law Q X) (image_law P X) r.
Proof.
move=> Q1 P1 mX mr r0 [_ _ rE]; split => // B mB; rewrite image_lawE// rE; last exact: xmeasurable_preimage.
rewrite integral_mkcond [RHS]integral_mkcond (ge0_integral_change mX (image_lawE P1 mX))//.
  exact/(measurable_restrictT _ mB)/measurable_EFin_on.
by apply: erestrict_ge0 => z _; exact: r0.
Qed.

Lemma continuous_image (Q P : meas R T) (Q' P' : meas R U) (X : T -> U) : xmeasurable X ->
  (forall B, measurable B -> Q (X @^-1` B) = Q' B) -> (forall B, measurable B -> P (X @^-1` B) = P' B) ->
  xabsolutely_continuous Q P -> xabsolutely_continuous Q' P'.
Proof. by move=> mX QE PE ac B mB; rewrite -QE// -PE//; exact/ac/xmeasurable_preimage. Qed.
End Pairs.

Lemma factors_positive {R : realType} (x y : R) : 0 <= x -> 0 < x * y -> 0 < x /\ 0 < y.
Proof. by rewrite le0r => /orP[/eqP ->|x0]; [rewrite mul0r ltxx|rewrite pmulr_rgt0]. Qed.

Lemma xlog_mul {R : realType} (x y : R) : 0 < x -> 0 < y -> xlog (fin (x * y)) = xadd (xlog (fin x)) (xlog (fin y)).
Proof. by move=> x0 y0; rewrite /= mulr_gt0// x0 y0 lnM. Qed.

Theorem axiom_product_continuous : Axiom_product_continuous.
Proof.
move=> R d T e U Q Q2 P P2 Q1 Q21 P1 P21; apply/propext; split=> [ac|[/densityP dr /densityP ds]].
  split; first by apply: (continuous_image measurable_fst _ _ ac) => B; exact: xproduct_measure_fst.
  by apply: (continuous_image measurable_snd _ _ ac) => B; exact: xproduct_measure_snd.
exact: (density_continuous (density_product dr ds)).
Qed.

Theorem axiom_product_density : Axiom_product_density.
Proof.
move=> R d T e U Q Q2 P P2 Q1 Q21 P1 P21; rewrite axiom_product_continuous// => -[/densityP dr /densityP ds].
apply: filterS (densityE (density_product dr ds)) => z [+ /(factors_positive (density_ge0 _ _ _))[r0 s0]].
by rewrite !xdensityE => ->; exact: xlog_mul.
Qed.

Lemma density_draws {R : realType} {d} {T : measurableType d} (Q P : meas R T) r n :
  xis_probability Q -> xis_probability P -> is_density Q P r ->
  is_density (draws Q n) (draws P n) (fun S => \prod_(1 <= k < n.+1) r (S k)).
Proof.
move=> Q1 P1 dr; have [mr r0 _] := dr; elim: n => [|n IH].
  under [X in is_density _ _ X]eq_fun do rewrite big_geq//.
  by split => // A mA; rewrite integral_cst// mul1e.
apply: density_image; try by apply: xproduct_probability => //; exact: draws_probability.
- exact: measurable_put.
- have [mp _ _] := IH.
  apply: eq_measurable_fun (measurable_funM mp (measurableT_comp mr (measurable_item n.+1))) => S _.
  by rewrite [RHS]big_nat_recr.
- by move=> S; exact: prodr_ge0.
have := density_product IH dr; congr is_density; apply/funext => z.
rewrite [RHS]big_nat_recr//= /put eqxx; congr (_ * _).
by apply: eq_big_nat => k /andP[_ kn]; rewrite eqz_nat ltn_eqF.
Qed.

Theorem axiom_sample_continuous : Axiom_sample_continuous.
Proof.
move=> R d T n Q P Q1 P1; rewrite (xle_nat 1) !xiid_nat => n1; apply/propext; split=> [|/densityP dr].
  by apply: (continuous_image (measurable_item 1)) => B; exact: (draws_item _ (k := 1)).
exact: (density_continuous (density_draws n Q1 P1 dr)).
Qed.

Theorem axiom_sample_density : Axiom_sample_density.
Proof.
move=> R d T Q P n Q1 P1 /densityP dr; rewrite !xiid_nat.
apply: filterS (densityE (density_draws n Q1 P1 dr)) => S []; rewrite xdensityE => ->.
elim: n => [|n IH]; first by rewrite big_geq// xsum1_0 /= ltr01 ln1.
rewrite big_nat_recr// => /factors_positive[|p0 r0]; first by apply: prodr_ge0 => k _; exact: density_ge0.
by rewrite xsum1_S xitem_int -IH//; exact: xlog_mul.
Qed.
