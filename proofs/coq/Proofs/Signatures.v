(* The operators on numbers and matrices give values of the types that they declare. *)
From Pbsym Require Import Statements Basics Folds.

Definition counts {R : realType} (a : ext R) := xis_integer a /\ xle (fin 0) a.
Lemma whole_int {R : realType} (k : int) : xis_integer (fin (k%:~R : R)).
Proof. by exists k. Qed.
Lemma whole_nat {R : realType} (n : nat) : counts (fin (n%:R : R)).
Proof. by split; [exists n|rewrite xle_fin]. Qed.
Lemma countsP {R : realType} (a : ext R) : counts a -> exists n : nat, a = fin n%:R.
Proof. by move=> [[k ->]]; rewrite (xle_int 0); case: k => // n; exists n. Qed.

Theorem signature_neg_1 : Signature_neg_1.
Proof. by move=> R i; exists (- i); rewrite intrN. Qed.
Theorem signature_neg_2 : Signature_neg_2.
Proof. by []. Qed.
Theorem signature_abs_1 : Signature_abs_1.
Proof. by move=> R i; rewrite /= -intr_norm; exact: (whole_nat `|i|). Qed.
Theorem signature_abs_2 : Signature_abs_2.
Proof. by []. Qed.
Theorem signature_add_1 : Signature_add_1.
Proof. by move=> R m n; rewrite /xadd -natrD; exact: whole_nat. Qed.
Theorem signature_add_2 : Signature_add_2.
Proof. by move=> R i j; exists (i + j); rewrite intrD. Qed.
Theorem signature_add_3 : Signature_add_3.
Proof. by []. Qed.
Theorem signature_sub_1 : Signature_sub_1.
Proof. by move=> R i j; exists (i - j); rewrite intrB. Qed.
Theorem signature_sub_2 : Signature_sub_2.
Proof. by []. Qed.
Theorem signature_mul_1 : Signature_mul_1.
Proof. by move=> R m n; rewrite /xmul -natrM; exact: whole_nat. Qed.
Theorem signature_mul_2 : Signature_mul_2.
Proof. by move=> R i j; exists (i * j); rewrite intrM. Qed.
Theorem signature_mul_3 : Signature_mul_3.
Proof. by []. Qed.
Theorem signature_min_1 : Signature_min_1.
Proof. by move=> R m n; rewrite /xmin /Order.min; case: ifP => _; exact: whole_nat. Qed.
Theorem signature_min_2 : Signature_min_2.
Proof. by move=> R i j; rewrite /xmin /Order.min; case: ifP => _; exact: whole_int. Qed.
Theorem signature_min_3 : Signature_min_3.
Proof. by move=> R x y; rewrite /xmin /Order.min; case: ifP. Qed.
Theorem signature_max_1 : Signature_max_1.
Proof. by move=> R m n; rewrite /xmax /Order.max; case: ifP => _; exact: whole_nat. Qed.
Theorem signature_max_2 : Signature_max_2.
Proof. by move=> R i j; rewrite /xmax /Order.max; case: ifP => _; exact: whole_int. Qed.
Theorem signature_max_3 : Signature_max_3.
Proof. by move=> R x y; rewrite /xmax /Order.max; case: ifP. Qed.
Theorem signature_power_1 : Signature_power_1.
Proof. by move=> R m n; rewrite xpower_nat -natrX; exact: whole_nat. Qed.
Theorem signature_power_2 : Signature_power_2.
Proof. by move=> R i n; exists (i ^+ n); rewrite xpower_nat rmorphXn. Qed.
Theorem signature_power_3 : Signature_power_3.
Proof. by move=> R x n; rewrite xpower_nat. Qed.
Theorem signature_exp_1 : Signature_exp_1.
Proof. by []. Qed.
Theorem signature_sin_1 : Signature_sin_1.
Proof. by []. Qed.
Theorem signature_cos_1 : Signature_cos_1.
Proof. by []. Qed.
Theorem signature_atan_1 : Signature_atan_1.
Proof. by []. Qed.
Theorem signature_erf_1 : Signature_erf_1.
Proof. by []. Qed.
Theorem signature_floor_1 : Signature_floor_1.
Proof. by move=> R x; exact: whole_int. Qed.
Theorem signature_ceiling_1 : Signature_ceiling_1.
Proof. by move=> R x; exact: whole_int. Qed.
Theorem signature_factorial_1 : Signature_factorial_1.
Proof. by move=> R n; rewrite /xfactorial natural_nat; exact: whole_nat. Qed.
Theorem signature_binomial_1 : Signature_binomial_1.
Proof.
move=> R n k; rewrite /xbinomial natural_nat integer_int.
by case: k => k; [exact: whole_nat|exact: (whole_nat 0)].
Qed.
Theorem signature_sum_1 : Signature_sum_1.
Proof.
move=> R i j f whole pos; apply: (@fold_between_ind _ _ _ counts) => [|s k _ /countsP[m ->]].
  exact: (whole_nat 0).
by have [n ->] := countsP _ (conj (whole k) (pos k)); exact: signature_add_1.
Qed.
Theorem signature_sum_2 : Signature_sum_2.
Proof.
move=> R i j f whole; apply: (@fold_between_ind _ _ _ xis_integer) => [|s k _ [m ->]]; first by exists 0.
by have [n ->] := whole k; exact: signature_add_2.
Qed.
Theorem signature_sum_3 : Signature_sum_3.
Proof.
move=> R i j f finite; apply: (@fold_between_ind _ _ _ xfinite) => // s k _ /xfiniteE ->.
by rewrite (xfiniteE (finite k)).
Qed.
Theorem signature_product_1 : Signature_product_1.
Proof.
move=> R i j f whole pos; apply: (@fold_between_ind _ _ _ counts) => [|s k _ /countsP[m ->]].
  exact: (whole_nat 1).
by have [n ->] := countsP _ (conj (whole k) (pos k)); exact: signature_mul_1.
Qed.
Theorem signature_product_2 : Signature_product_2.
Proof.
move=> R i j f whole; apply: (@fold_between_ind _ _ _ xis_integer) => [|s k _ [m ->]]; first by exists 1.
by have [n ->] := whole k; exact: signature_mul_2.
Qed.
Theorem signature_product_3 : Signature_product_3.
Proof.
move=> R i j f finite; apply: (@fold_between_ind _ _ _ xfinite) => // s k _ /xfiniteE ->.
by rewrite (xfiniteE (finite k)).
Qed.
Theorem signature_rows_1 : Signature_rows_1.
Proof. by move=> R c r A; exact: whole_nat. Qed.
Theorem signature_entry_1 : Signature_entry_1.
Proof. by []. Qed.
Theorem signature_trace_1 : Signature_trace_1.
Proof. by []. Qed.
Theorem signature_det_1 : Signature_det_1.
Proof. by []. Qed.
Theorem signature_density_1 : Signature_density_1.
Proof. by []. Qed.
Theorem signature_conditional_1 : Signature_conditional_1.
Proof. by []. Qed.
