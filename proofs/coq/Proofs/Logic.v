(* Logic, choice, induction and pairs. *)
From Pbsym Require Import Statements Basics.

Theorem axiom_witness : Axiom_witness.
Proof. by move=> R d T A w; exists w. Qed.
Theorem axiom_choose : Axiom_choose.
Proof. by move=> R d T A c [w Aw] /(_ w Aw). Qed.
Theorem axiom_choice : Axiom_choice.
Proof. by move=> R d T e U A /choice[f]; exists f. Qed.
Theorem axiom_induction : Axiom_induction.
Proof. by move=> R A n base step; elim: n => // n /step; rewrite /= natr1. Qed.
Theorem axiom_first_case : Axiom_first_case.
Proof. by move=> R d T c w v; exact: xiteT. Qed.
Theorem axiom_second_case : Axiom_second_case.
Proof. by move=> R d T c w v; exact: xiteF. Qed.
Theorem axiom_first_of_pair : Axiom_first_of_pair.
Proof. by []. Qed.
Theorem axiom_second_of_pair : Axiom_second_of_pair.
Proof. by []. Qed.
