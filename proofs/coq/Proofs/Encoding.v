(* The encoding of each operation for Z3 is right. *)
From Pbsym Require Import Statements Basics.
From mathcomp Require Import lra zify.

Section Flags.
Context {R : realType}.
Definition flags (f p m : bool) (v : R) (a : ext R) := match a with
  | fin x => [/\ f, ~~ p, ~~ m & v = x] | Def +oo%E => [/\ ~~ f, p & ~~ m] | Def -oo%E => [/\ ~~ f, ~~ p & m]
  | Undef => [/\ ~~ f, ~~ p & ~~ m] end.
Lemma flagsP (f p m : bool) v a :
  [/\ f <-> xfinite a, p <-> a = Def +oo%E, m <-> a = Def -oo%E & f -> a = fin v] <-> flags f p m v a.
Proof.
split; last by case: a => [[x| |]|] []; case: f; case: p; case: m => // _ _ _; do ?move=> ->.
case=> hf hp hm hv; case: a => [[x| |]|] /= in hf hp hm hv *; split;
  do ?[by apply/negP => /hf|by apply/negP => /hp|by apply/negP => /hm|exact/hf|exact/hp|exact/hm].
by case: (hv (hf.2 I)).
Qed.
Variant flags_spec (v : R) : bool -> bool -> bool -> ext R -> Prop :=
  | Finite : flags_spec v true false false (fin v)
  | Plus : flags_spec v false true false (Def +oo%E)
  | Minus : flags_spec v false false true (Def -oo%E)
  | Undefined : flags_spec v false false false Undef.
Lemma flags_cases (f p m : bool) v a :
  [/\ f <-> xfinite a, p <-> a = Def +oo%E, m <-> a = Def -oo%E & f -> a = fin v] -> flags_spec v f p m a.
Proof.
by move/flagsP; case: a => [[x| |]|] []; case: f; case: p; case: m => // _ _ _; do ?move=> <-; constructor.
Qed.
Lemma xite_reflect T (b : bool) (c : Prop) (x y : T) : (b <-> c) -> xite c x y = if b then x else y.
Proof. by case: b => h; [rewrite xiteT//; exact/h|rewrite xiteF// => /h]. Qed.
End Flags.

(* Split each argument into its kinds, and each real comparison into its cases. *)
Ltac arguments := hnf; intros; repeat match goal with
  | h : [/\ is_true true <-> _, _, _ & _] |- _ => case: h => _ _ _ /(_ isT) [?]; subst
  | h : [/\ _, _, _ & _] |- _ => case/flags_cases: h
  end.
Ltac compare := repeat (rewrite /= ?eqe ?lte_fin ?lee_fin ?ltry ?ltNyr ?leey ?leNye ?invr_eq0 ?invr_gt0 /=;
  try match goal with
  | |- context [@Order.lt ring_display _ ?x ?y] => case: (ltgtP x y) => ?
  | |- context [@Order.le ring_display _ ?x ?y] => case: (ltgtP x y) => ?
  | |- context [if ?x == ?y then _ else _] => is_var x; case: (eqVneq x y) => ?
  end); subst.
Ltac close := try by [|split => //; (rewrite normr0 + rewrite ltr0_norm + rewrite gtr0_norm)].
Ltac relation := arguments; rewrite /xle /xlt /= ?andbT ?orbF ?ltry ?ltNyr ?leey ?leNye -?ltNge;
  by [|split => [/eqP ->|[->]]|split => [/eqP ? []|]//; apply: contra_not_neq => ->].
Ltac compute_flags := apply/flagsP;
  rewrite /xsub /xdiv /xadd /xmul /xmin /xmax /xneg /xabs /Order.min /Order.max /mule; compare; close.
Ltac operation := arguments; compute_flags.
Ltac connective := hnf; intros; repeat match goal with
  | h : is_true ?b <-> ?c |- _ => rewrite -(propext h); clear h; destruct b
  end; rewrite /= ?xiteE ?asboolb ?propeqE /=; intuition.
Ltac power n := arguments; apply/flagsP; rewrite ?(xpower_nat _ n) //=; split => //; rewrite ?exprS expr0; lra.

Theorem encoding_atom_natural : Encoding_atom_natural.
Proof.
move=> R n; exists n%:R; split; last exact/flagsP.
by rewrite pnatr_eq0 ler1n; case: n.
Qed.
Theorem encoding_atom_integer : Encoding_atom_integer.
Proof.
move=> R k; exists k%:~R; split; last exact/flagsP.
by rewrite intr_eq0 ler1z -[-1]/((-1)%:~R) ler_int; lia.
Qed.
Theorem encoding_atom_real : Encoding_atom_real.
Proof. by move=> R x; exists x; apply/flagsP. Qed.
Theorem encoding_atom_extended : Encoding_atom_extended.
Proof.
move=> R a; exists (real a), (if a is fin _ then true else false), (if a is Def _ then true else false).
by exists (if a is Def +oo%E then true else false); apply/flagsP; case: a => [[]|].
Qed.
Theorem encoding_atom_proposition : Encoding_atom_proposition.
Proof. by move=> R c; exists `[< c >]; split => /asboolP. Qed.
Theorem encoding_true : Encoding_true. Proof. by []. Qed.
Theorem encoding_false : Encoding_false. Proof. by []. Qed.
Theorem encoding_infinity : Encoding_infinity. Proof. by move=> R; apply/flagsP. Qed.
Theorem encoding_numeral : Encoding_numeral. Proof. by move=> R; apply/flagsP. Qed.
Theorem encoding_not_proposition : Encoding_not_proposition. Proof. by connective. Qed.
Theorem encoding_and_proposition : Encoding_and_proposition. Proof. by connective. Qed.
Theorem encoding_or_proposition : Encoding_or_proposition. Proof. by connective. Qed.
Theorem encoding_implies_proposition : Encoding_implies_proposition. Proof. by connective. Qed.
Theorem encoding_eq_proposition : Encoding_eq_proposition. Proof. by connective. Qed.
Theorem encoding_ne_proposition : Encoding_ne_proposition. Proof. by connective. Qed.
Theorem encoding_ite_proposition : Encoding_ite_proposition. Proof. by connective. Qed.
Theorem encoding_is_integer : Encoding_is_integer.
Proof. by move=> R k v _; split => // _; exists k. Qed.
Theorem encoding_finite_extended : Encoding_finite_extended. Proof. by relation. Qed.
Theorem encoding_neg_extended : Encoding_neg_extended. Proof. by operation. Qed.
Theorem encoding_abs_extended : Encoding_abs_extended. Proof. by operation. Qed.
Theorem encoding_add_extended : Encoding_add_extended. Proof. by operation. Qed.
Theorem encoding_sub_extended : Encoding_sub_extended. Proof. by operation. Qed.
Theorem encoding_mul_extended : Encoding_mul_extended. Proof. by operation. Qed.
Theorem encoding_div_extended : Encoding_div_extended.
Proof.
arguments; (match goal with |- context [(_ * ?y)%R == ?x] => exists (x / y) end);
  (split; first by apply/implyP => ?; rewrite divfK); by compute_flags.
Qed.
Theorem encoding_min_extended : Encoding_min_extended. Proof. by operation. Qed.
Theorem encoding_max_extended : Encoding_max_extended. Proof. by operation. Qed.
Theorem encoding_eq_extended : Encoding_eq_extended. Proof. by relation. Qed.
Theorem encoding_ne_extended : Encoding_ne_extended. Proof. by relation. Qed.
Theorem encoding_le_extended : Encoding_le_extended. Proof. by relation. Qed.
Theorem encoding_lt_extended : Encoding_lt_extended. Proof. by relation. Qed.
Theorem encoding_ge_extended : Encoding_ge_extended. Proof. by relation. Qed.
Theorem encoding_gt_extended : Encoding_gt_extended. Proof. by relation. Qed.
Theorem encoding_ite_extended : Encoding_ite_extended.
Proof. arguments; apply/flagsP; rewrite (xite_reflect _ _ _ _ _ H); by case: v0 {H}. Qed.
Theorem encoding_power_0_extended : Encoding_power_0_extended. Proof. by power 0%N. Qed.
Theorem encoding_power_1_extended : Encoding_power_1_extended. Proof. by power 1%N. Qed.
Theorem encoding_power_2_extended : Encoding_power_2_extended. Proof. by power 2%N. Qed.
Theorem encoding_power_3_extended : Encoding_power_3_extended. Proof. by power 3%N. Qed.
Theorem encoding_finite_real : Encoding_finite_real. Proof. by relation. Qed.
Theorem encoding_neg_real : Encoding_neg_real. Proof. by operation. Qed.
Theorem encoding_abs_real : Encoding_abs_real. Proof. by operation. Qed.
Theorem encoding_add_real : Encoding_add_real. Proof. by operation. Qed.
Theorem encoding_sub_real : Encoding_sub_real. Proof. by operation. Qed.
Theorem encoding_mul_real : Encoding_mul_real. Proof. by operation. Qed.
Theorem encoding_div_real : Encoding_div_real.
Proof.
arguments; (match goal with |- context [(_ * ?y)%R == ?x] => exists (x / y) end);
  (split; first by apply/implyP => ?; rewrite divfK); by compute_flags.
Qed.
Theorem encoding_min_real : Encoding_min_real. Proof. by operation. Qed.
Theorem encoding_max_real : Encoding_max_real. Proof. by operation. Qed.
Theorem encoding_eq_real : Encoding_eq_real. Proof. by relation. Qed.
Theorem encoding_ne_real : Encoding_ne_real. Proof. by relation. Qed.
Theorem encoding_le_real : Encoding_le_real. Proof. by relation. Qed.
Theorem encoding_lt_real : Encoding_lt_real. Proof. by relation. Qed.
Theorem encoding_ge_real : Encoding_ge_real. Proof. by relation. Qed.
Theorem encoding_gt_real : Encoding_gt_real. Proof. by relation. Qed.
Theorem encoding_ite_real : Encoding_ite_real.
Proof. arguments; apply/flagsP; rewrite (xite_reflect _ _ _ _ _ H); by case: v0 {H}. Qed.
Theorem encoding_power_0_real : Encoding_power_0_real. Proof. by power 0%N. Qed.
Theorem encoding_power_1_real : Encoding_power_1_real. Proof. by power 1%N. Qed.
Theorem encoding_power_2_real : Encoding_power_2_real. Proof. by power 2%N. Qed.
Theorem encoding_power_3_real : Encoding_power_3_real. Proof. by power 3%N. Qed.
