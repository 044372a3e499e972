(* Sums and products between whole ends: their recurrences, and their values as big operators. *)
From Pbsym Require Import Basics.
From mathcomp Require Import zify.
Set Implicit Arguments. Unset Strict Implicit.

Section Folds.
Context {R : realType} (op : ext R -> ext R -> ext R) (unit : ext R).
Implicit Types (i j k : int) (f g : int -> ext R).

Lemma foldS f i n : fold op unit f i n.+1 = op (fold op unit f i n) (f (i + n%:Z)).
Proof. by []. Qed.
Lemma fold_betweenE i j (n : nat) f : j + 1 = i + n%:Z ->
  fold_between op unit (fin i%:~R) (fin j%:~R) f = fold op unit f i n.
Proof.
move=> ij; rewrite /fold_between !integer_int; case: ltP => ?; last by congr fold; lia.
by have -> : n = 0%N by lia.
Qed.
Lemma fold_between_empty i j f : j < i -> fold_between op unit (fin i%:~R) (fin j%:~R) f = unit.
Proof. by rewrite /fold_between !integer_int => ->. Qed.
Lemma fold_between_last i j f : i <= j ->
  fold_between op unit (fin i%:~R) (fin j%:~R) f = op (fold_between op unit (fin i%:~R) (fin (j - 1)%:~R) f) (f j).
Proof.
move=> ij; rewrite (@fold_betweenE i j `|j - i|.+1) ?(@fold_betweenE i (j - 1) `|j - i|); try lia.
by rewrite foldS; congr (op _ (f _)); lia.
Qed.
Lemma fold_between_infinity i f :
  fold_between op unit (fin i%:~R) xinfinity f = limit_along \oo (fold op unit f i).
Proof. by rewrite /fold_between integer_int. Qed.

(* A property that holds of the unit and is kept by each term holds of the whole. *)
Lemma fold_between_ind (P : ext R -> Prop) i j f : P unit -> (forall s k, i <= k <= j -> P s -> P (op s (f k))) ->
  P (fold_between op unit (fin i%:~R) (fin j%:~R) f).
Proof.
move=> P0 PS; have [ji|ij] := ltP j i; first by rewrite fold_between_empty.
rewrite (@fold_betweenE i j `|j - i|.+1); last lia.
by elim: {-2}`|j - i|.+1 (leqnn `|j - i|.+1) => // n IH le; apply: PS; [lia|exact/IH/ltnW].
Qed.
Lemma eq_fold_between i j f g : (forall k, i <= k <= j -> f k = g k) ->
  fold_between op unit (fin i%:~R) (fin j%:~R) f = fold_between op unit (fin i%:~R) (fin j%:~R) g.
Proof.
move=> fg; have [ji|ij] := ltP j i; first by rewrite !fold_between_empty.
rewrite !(@fold_betweenE i j `|j - i|.+1); try lia.
by elim: {-2}`|j - i|.+1 (leqnn `|j - i|.+1) => // n IH le; rewrite !foldS IH ?fg//; lia.
Qed.
End Folds.

Section Values.
Context {R : realType}.
Implicit Types (i j : int) (n : nat) (f : int -> ext R).

Lemma fold_add_fin f (g : nat -> R) i n : (forall k, (k < n)%N -> f (i + k%:Z) = fin (g k)) ->
  fold xadd (fin 0) f i n = fin (\sum_(0 <= k < n) g k).
Proof.
elim: n => [|n IH] fg; first by rewrite big_geq.
by rewrite foldS big_nat_recr// fg// IH// => k /ltnW/fg.
Qed.
Lemma fold_mul_fin f (g : nat -> R) i n : (forall k, (k < n)%N -> f (i + k%:Z) = fin (g k)) ->
  fold xmul (fin 1) f i n = fin (\prod_(0 <= k < n) g k).
Proof.
elim: n => [|n IH] fg; first by rewrite big_geq.
by rewrite foldS big_nat_recr// fg// IH// => k /ltnW/fg.
Qed.

Lemma xsum_empty i j f : j < i -> xsum (fin i%:~R) (fin j%:~R) f = fin 0.
Proof. exact: fold_between_empty. Qed.
Lemma xproduct_empty i j f : j < i -> xproduct (fin i%:~R) (fin j%:~R) f = fin 1.
Proof. exact: fold_between_empty. Qed.
Lemma xsum_last i j f : i <= j -> xsum (fin i%:~R) (fin j%:~R) f = xadd (xsum (fin i%:~R) (fin (j - 1)%:~R) f) (f j).
Proof. exact: fold_between_last. Qed.
Lemma xproduct_last i j f : i <= j ->
  xproduct (fin i%:~R) (fin j%:~R) f = xmul (xproduct (fin i%:~R) (fin (j - 1)%:~R) f) (f j).
Proof. exact: fold_between_last. Qed.

(* The n terms from i to j. *)
Lemma xsum_fin i j n f (g : nat -> R) : j + 1 = i + n%:Z -> (forall k, (k < n)%N -> f (i + k%:Z) = fin (g k)) ->
  xsum (fin i%:~R) (fin j%:~R) f = fin (\sum_(0 <= k < n) g k).
Proof. by move=> ij /fold_add_fin <-; exact: fold_betweenE. Qed.
Lemma xproduct_fin i j n f (g : nat -> R) : j + 1 = i + n%:Z -> (forall k, (k < n)%N -> f (i + k%:Z) = fin (g k)) ->
  xproduct (fin i%:~R) (fin j%:~R) f = fin (\prod_(0 <= k < n) g k).
Proof. by move=> ij /fold_mul_fin <-; exact: fold_betweenE. Qed.

(* From 1 to a natural number. *)
Lemma xsum1_0 f : xsum (fin 1) (fin 0) f = fin 0.
Proof. exact: (@xsum_empty 1 0). Qed.
Lemma xproduct1_0 f : xproduct (fin 1) (fin 0) f = fin 1.
Proof. exact: (@xproduct_empty 1 0). Qed.
Lemma xsum1_S n f : xsum (fin 1) (fin n.+1%:R) f = xadd (xsum (fin 1) (fin n%:R) f) (f n.+1).
Proof. by rewrite (@xsum_last 1 n.+1)// (_ : n.+1%:Z - 1 = n)//; lia. Qed.
Lemma xproduct1_S n f : xproduct (fin 1) (fin n.+1%:R) f = xmul (xproduct (fin 1) (fin n%:R) f) (f n.+1).
Proof. by rewrite (@xproduct_last 1 n.+1)// (_ : n.+1%:Z - 1 = n)//; lia. Qed.
Lemma xsum1_fin n f (g : nat -> R) : (forall k : nat, (1 <= k <= n)%N -> f k = fin (g k)) ->
  xsum (fin 1) (fin n%:R) f = fin (\sum_(1 <= k < n.+1) g k).
Proof. by move=> fg; rewrite big_add1; apply: (@xsum_fin 1 n n) => [|k kn]; [lia|exact: (fg k.+1)]. Qed.
Lemma xproduct1_fin n f (g : nat -> R) : (forall k : nat, (1 <= k <= n)%N -> f k = fin (g k)) ->
  xproduct (fin 1) (fin n%:R) f = fin (\prod_(1 <= k < n.+1) g k).
Proof. by move=> fg; rewrite big_add1; apply: (@xproduct_fin 1 n n) => [|k kn]; [lia|exact: (fg k.+1)]. Qed.
Lemma xsum1_ord n f (g : 'I_n -> R) : (forall k : 'I_n, f k.+1 = fin (g k)) ->
  xsum (fin 1) (fin n%:R) f = fin (\sum_k g k).
Proof.
move=> fg; rewrite (@xsum_fin 1 n n f (fun k => real (f k.+1))) => [||k kn]; [|lia|].
  by rewrite big_mkord; congr (fin _); apply: eq_bigr => k _; rewrite fg.
by rewrite (fg (Ordinal kn)).
Qed.
Lemma xproduct1_ord n f (g : 'I_n -> R) : (forall k : 'I_n, f k.+1 = fin (g k)) ->
  xproduct (fin 1) (fin n%:R) f = fin (\prod_k g k).
Proof.
move=> fg; rewrite (@xproduct_fin 1 n n f (fun k => real (f k.+1))) => [||k kn]; [|lia|].
  by rewrite big_mkord; congr (fin _); apply: eq_bigr => k _; rewrite fg.
by rewrite (fg (Ordinal kn)).
Qed.
End Values.
