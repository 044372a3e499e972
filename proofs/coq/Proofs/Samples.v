(* Distributions made from others, sequences, and samples. *)
From Pbsym Require Import Statements Basics Integration Products.

Theorem signature_dirac_1 : Signature_dirac_1.
Proof. by move=> *; exact: distribution_with_probability. Qed.

Theorem signature_law_1 : Signature_law_1.
Proof. by move=> *; exact: image_law_probability. Qed.

Theorem signature_vector_law_1 : Signature_vector_law_1.
Proof. by move=> *; exact: image_law_probability. Qed.

Theorem signature_pushforward_1 : Signature_pushforward_1.
Proof. by move=> *; exact: image_law_probability. Qed.

Theorem signature_product_measure_1 : Signature_product_measure_1.
Proof. by move=> *; exact: xproduct_probability. Qed.

Theorem signature_iid_1 : Signature_iid_1.
Proof. by move=> R d T P n _; rewrite xiid_nat; exact: draws_probability. Qed.

Theorem axiom_product_marginals : Axiom_product_marginals.
Proof.
move=> R d T e U f P Q P1 Q1 mf; split; apply/esym/xintegral_change => //.
- exact: measurable_fst.
- by move=> B mB; rewrite xproduct_measure_fst.
- exact: measurable_snd.
- by move=> B mB; rewrite xproduct_measure_snd.
Qed.

Theorem axiom_sequence_item : Axiom_sequence_item.
Proof. by move=> R d T S x i; rewrite xitem_int. Qed.

Theorem axiom_measurable_sequence : Axiom_measurable_sequence.
Proof. by move=> R d T e U X S mX; exact: measurable_sequences. Qed.

Theorem axiom_sample_independent : Axiom_sample_independent.
Proof.
move=> R d T P n P1; rewrite [X in xindependent_family _ _ X](_ : _ = fun k (S : sequences T) => S k); last first.
  by apply/funext => k; apply/funext => S; rewrite xitem_int.
rewrite /xindependent_family natural_nat xiid_nat.
split=> [|k _|A mA]; [exact: draws_probability|exact: measurable_item|].
by rewrite [LHS]draws_box//; apply: eq_big_nat => k kn; rewrite [RHS]draws_item.
Qed.

Theorem axiom_sample_marginal : Axiom_sample_marginal.
Proof.
move=> R d T i n f P P1; rewrite (xle_int 1 i) (xle_int i n) xiid_nat => + mf.
under eq_xintegral do rewrite xitem_int.
case: i => [i /andP ni|? []//]; apply/esym/(xintegral_change (measurable_item i)) => // B mB.
by rewrite [RHS]draws_item.
Qed.

Theorem axiom_sample_prefix : Axiom_sample_prefix.
Proof.
move=> R d T h m n P P1 mh; rewrite xle_nat !xiid_nat => mn.
under eq_xintegral do rewrite first_itemsE.
under [RHS]eq_xintegral do rewrite first_itemsE.
have law := image_lawE (draws_probability P m) (measurable_first_items m).
rewrite -(xintegral_change (measurable_first_items m) law mh).
by apply/esym/(xintegral_change (measurable_first_items m)) => // B mB; rewrite law// [RHS]draws_first_items.
Qed.
