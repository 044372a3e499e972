(* Finite sums and products, suprema and infima. *)
From Pbsym Require Import Statements Basics Folds.

Theorem axiom_sum_empty : Axiom_sum_empty.
Proof. by move=> R j i f; rewrite xlt_fin ltr_int; exact: xsum_empty. Qed.
Theorem axiom_sum_last : Axiom_sum_last.
Proof. by move=> R i j f; rewrite xle_int => /xsum_last ->; rewrite intrB. Qed.
Theorem axiom_product_empty : Axiom_product_empty.
Proof. by move=> R j i f; rewrite xlt_fin ltr_int; exact: xproduct_empty. Qed.
Theorem axiom_product_last : Axiom_product_last.
Proof. by move=> R i j f; rewrite xle_int => /xproduct_last ->; rewrite intrB. Qed.

Theorem axiom_supremum_upper : Axiom_supremum_upper.
Proof.
move=> R d T A w f Aw df; rewrite /xsupremum xiteT => [|v /df]; last by case: (f v).
by case E: (f w) (df w Aw) => [a|]// _; apply: ereal_sup_ubound; exists w; rewrite ?E.
Qed.
Theorem axiom_supremum_least : Axiom_supremum_least.
Proof.
move=> R d T A f [a|]// fa _; rewrite /xsupremum xiteT => [|v /fa]; last by case: (f v).
by apply: ub_ereal_sup => _ [v /fa + <-]; case: (f v).
Qed.
Theorem axiom_infimum_lower : Axiom_infimum_lower.
Proof.
move=> R d T A w f Aw df; rewrite /xinfimum xiteT => [|v /df]; last by case: (f v).
by case E: (f w) (df w Aw) => [a|]// _; apply: ereal_inf_lbound; exists w; rewrite ?E.
Qed.
Theorem axiom_infimum_greatest : Axiom_infimum_greatest.
Proof.
move=> R d T A [a|]// f fa _; rewrite /xinfimum xiteT => [|v /fa]; last by case: (f v).
by apply: lb_ereal_inf => _ [v /fa + <-]; case: (f v).
Qed.
