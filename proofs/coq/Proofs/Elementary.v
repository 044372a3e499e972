(* The laws of exp, log, roots, powers, rounding and binomial coefficients. *)
From Pbsym Require Import Statements Basics.

Lemma xpower_positive {R : realType} (x y : R) : 0 < x -> xpower (fin x) (fin y) = fin (x `^ y).
Proof.
move=> x0; rewrite /xpower gt_eqF//= (lt_gtF x0).
by case E: (integer _) => [k|]//; case/integerP: E => ->; rewrite powR_intmul// ltW.
Qed.

Theorem axiom_exp_add : Axiom_exp_add.
Proof. by move=> R x y; rewrite /= expRD. Qed.
Theorem axiom_exp_increasing : Axiom_exp_increasing.
Proof. by move=> R x y; rewrite /= !xlt_fin ltr_expR. Qed.
Theorem axiom_log_domain : Axiom_log_domain.
Proof. by move=> R [[x||]|]//=; [case: ifP|move=> _; exact: ltry]. Qed.
Theorem axiom_exp_log : Axiom_exp_log.
Proof. by move=> R x; rewrite xlt_fin /= => x0; rewrite x0 /= lnK. Qed.
Theorem axiom_square_root : Axiom_square_root.
Proof. by move=> R x; rewrite xle_fin /xsqrt => x0; rewrite x0 xle_fin xpower_nat sqr_sqrtr// sqrtr_ge0. Qed.
Theorem axiom_power_add : Axiom_power_add.
Proof. by move=> R x m n; rewrite /xadd -natrD !xpower_nat exprD. Qed.
Theorem axiom_real_power : Axiom_real_power.
Proof. by move=> R x y; rewrite xlt_fin => x0; rewrite xpower_positive//= x0 /powR gt_eqF. Qed.
Theorem axiom_power_of_zero : Axiom_power_of_zero.
Proof.
move=> R y; rewrite xlt_fin => y0; rewrite /xpower (lt_gtF y0) andbF ltxx powR0 ?gt_eqF//.
case E: (integer _) => [k|]//; case/integerP: E y0 => ->.
by rewrite ltr0z exp0rz => /gt_eqF ->.
Qed.
Theorem axiom_factorial_step : Axiom_factorial_step.
Proof. by move=> R n; rewrite /xadd natr1 /xfactorial !natural_nat factS natrM. Qed.
Theorem axiom_binomial_value : Axiom_binomial_value.
Proof.
move=> R k n; rewrite (xle_int 0) (xle_int k n); case: k => [k|k] []// _ kn.
rewrite /xsub /= -pmulrn -natrB// /xfactorial /xbinomial !natural_nat integer_nat /=.
by rewrite -!natrM -mulnA bin_fact.
Qed.
Theorem axiom_binomial_outside : Axiom_binomial_outside.
Proof.
move=> R k n; rewrite !xlt_fin ltrz0 (ltr_int _ n) /xbinomial natural_nat integer_int.
by case: k => // k []// nk; rewrite bin_small.
Qed.
Theorem axiom_floor_bounds : Axiom_floor_bounds.
Proof. by move=> R x; rewrite /= xle_fin xlt_fin ge_floor -intrN -(intrD _ _ 1) lt_succ_floor. Qed.
