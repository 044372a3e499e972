(* Series of nonnegative terms. *)
From Pbsym Require Import Statements Basics Folds Derivatives.
From mathcomp Require Import zify.

Theorem axiom_nonnegative_series : Axiom_nonnegative_series.
Proof.
move=> R i f f0; pose g (k : int) := f (fin k%:~R); pose a (n : nat) := value (g (i + n%:Z)).
have ga n : g (i + n%:Z) = Def (a n) /\ (0 <= a n)%E.
  have /f0 : xle (fin (i%:~R : R)) (fin (i + n%:Z)%:~R) by rewrite xle_int; lia.
  by rewrite /a /g; case: (f _).
pose s n := (\sum_(0 <= k < n) a k)%E.
have s0 n : (0 <= s n)%E by apply: sume_ge0 => k _; case: (ga k).
have sS n : s n.+1 = (s n + a n)%E by rewrite /s big_nat_recr.
have E n : fold xadd (fin 0) g i n = Def (s n).
  elim: n => [|n IH]; first by rewrite /s big_geq.
  by rewrite foldS IH sS; have [-> +] := ga n; move: (s0 n); case: (s n) => [x||]; case: (a n).
have partial j : i <= j -> xsum (fin i%:~R) (fin j%:~R) g = Def (s `|j - i|.+1).
  by move=> ij; rewrite /xsum (@fold_betweenE _ _ _ _ _ `|j - i|.+1) ?E//; lia.
rewrite /xsupremum xiteT => [|j]; last by rewrite xle_int => /partial ->.
rewrite {1}/xsum fold_between_infinity -/g (funext E); apply: limit_alongE; first by exists 0%N.
have up : nondecreasing_seq s by apply/nondecreasing_seqP => n; rewrite sS leeDl//; case: (ga n).
set top := ereal_sup _; suff -> : top = ereal_sup (range s) by exact: ereal_nondecreasing_cvgn.
apply/le_anti/andP; split; apply: ub_ereal_sup => _ [n + <-].
  by rewrite xle_int => /partial ->; apply: ereal_sup_ubound; exists `|n - i|.+1.
move=> _; apply: le_trans (up _ _ (leqnSn n)) _; apply: ereal_sup_ubound; exists (i + n%:Z).
  by rewrite xle_int; lia.
by rewrite partial; [congr (s _.+1)|]; lia.
Qed.
