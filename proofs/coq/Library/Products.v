(* Product measures, sequences, and the law `draws P n` of a sample. *)
From Pbsym Require Import Basics.
Set Implicit Arguments. Unset Strict Implicit.

Section Product.
Context {R : realType} {d e} {T : measurableType d} {U : measurableType e} (P : meas R T) (Q : meas R U).
Local Open Scope ereal_scope.
Lemma xproduct_measureE A : measurable A -> xproduct_measure P Q A = (P \x Q) A.
Proof. by apply: (@measure_withE _ _ _ (P \x Q)); exact: sigma_finiteT. Qed.
Lemma xproduct_measureX A B : measurable A -> measurable B -> xproduct_measure P Q (A `*` B) = P A * Q B.
Proof. by move=> mA mB; rewrite xproduct_measureE ?product_measure1E//; exact: measurableX. Qed.
Lemma xproduct_probability : xis_probability P -> xis_probability Q -> xis_probability (xproduct_measure P Q).
Proof. by move=> P1 Q1; rewrite /xis_probability -setXTT xproduct_measureX// P1 Q1 mule1. Qed.
Lemma xproduct_measure_unique (mu : meas R (T * U)%type) :
  (forall A B, measurable A -> measurable B -> mu (A `*` B) = P A * Q B) -> mu = xproduct_measure P Q.
Proof.
move=> muX; apply: meas_ext => A mA; rewrite xproduct_measureE//.
exact/esym/(@product_measure_unique _ _ _ _ _ P Q mu).
Qed.
Lemma integral_xproduct_measure (g : T * U -> \bar R) : \int[xproduct_measure P Q]_z g z = \int[P \x Q]_z g z.
Proof. by apply: eq_measure_integral => A mA _; exact: xproduct_measureE. Qed.
Lemma xproduct_measure_fst A : xis_probability Q -> measurable A -> xproduct_measure P Q (fst @^-1` A) = P A.
Proof. by move=> Q1 mA; rewrite -setXT xproduct_measureX// Q1 mule1. Qed.
Lemma xproduct_measure_snd B : xis_probability P -> measurable B -> xproduct_measure P Q (snd @^-1` B) = Q B.
Proof. by move=> P1 mB; rewrite -setTX xproduct_measureX// P1 mul1e. Qed.

Lemma image_law_probability (X : T -> U) : xis_probability (image_law P X).
Proof. exact: distribution_with_probability. Qed.
End Product.

(* The law of two independent variables is the product of their laws. *)
Lemma independent_law {R : realType} {d e e'} {T : measurableType d} {U : measurableType e} {V : measurableType e'}
    (P : meas R T) (X : T -> U) (Y : T -> V) :
  xindependent P X Y -> image_law P (fun w => (X w, Y w)) = xproduct_measure (image_law P X) (image_law P Y).
Proof.
move=> [P1 mX mY XY]; apply: xproduct_measure_unique => A B mA mB.
by rewrite !image_lawE -?XY//; [exact: measurable_fun_prod|exact: measurableX].
Qed.

(* A function into a space whose σ-algebra its coordinates generate is measurable if each coordinate is. *)
Lemma measurable_coordinates {I d e e'} {T : measurableType d} {X : measurableType e} {Y : measurableType e'}
    (c : I -> X -> Y) (f : T -> X) :
  measurable = <<s coordinates c >> -> (forall i, xmeasurable (fun w => c i (f w))) -> xmeasurable f.
Proof. by move=> gen mf; apply: (measurability gen) => _ [_ [i [B [mB ->]]] <-]; exact: mf. Qed.

Section Sequences.
Context {d} {T : measurableType d}.
Lemma measurable_item (k : int) : xmeasurable (fun S : sequences T => S k).
Proof. by move=> _ B mB; rewrite setTI; apply: sub_sigma_algebra; exists k, B. Qed.
Lemma measurable_sequences {e} {U : measurableType e} (f : U -> sequences T) :
  (forall k, xmeasurable (fun w => f w k)) -> xmeasurable f.
Proof. exact: (@measurable_coordinates _ _ _ _ _ _ _ (fun k (S : sequences T) => S k)). Qed.
Lemma measurable_put n : xmeasurable (@put _ T n).
Proof.
apply: measurable_sequences => k; rewrite /put; case: (k == n); first exact: measurable_snd.
exact: measurableT_comp (measurable_item k) measurable_fst.
Qed.

(* The sequences whose items 1 to n lie in the sets A 1 to A n. *)
Definition box (n : nat) (A : nat -> set T) := [set S : sequences T | forall k : nat, (1 <= k <= n)%N -> A k (S k)].
Lemma box0 A : box 0 A = setT.
Proof. by apply/seteqP; split => // S _ []. Qed.
Lemma boxS n A : box n.+1 A = box n A `&` [set S | A n.+1 (S n.+1)].
Proof.
apply/seteqP; split => [S SA|S [SA Sn] k /andP[k1]].
  by split => [k /andP[k1 /leqW kn]|]; apply: SA; rewrite ?k1 /=.
by rewrite leq_eqVlt => /predU1P[->//|kn]; apply: SA; rewrite k1.
Qed.
Lemma measurable_box n A : (forall k, measurable (A k)) -> measurable (box n A).
Proof.
move=> mA; elim: n => [|n IH]; rewrite ?box0// boxS; apply: measurableI => //.
exact: xmeasurable_preimage (measurable_item _) _.
Qed.

(* Items 1 to m of a sequence, and a fixed value elsewhere. *)
Definition first_items (m : nat) (S : sequences T) : sequences T :=
  fun k => if 1 <= k <= m%:Z then S k else (point : sequences T) k.
Lemma measurable_first_items m : xmeasurable (first_items m).
Proof.
apply: measurable_sequences => k; rewrite /first_items.
by case: (_ && _); [exact: measurable_item|exact: measurable_cst].
Qed.
Lemma first_itemsE {R : realType} (m : nat) (S : sequences T) :
  xsequence point (fun i => xite (xle (fin (1 : R)) (fin i%:~R) /\ xle (fin (i%:~R : R)) (fin m%:R))
    (xitem S (fin (i%:~R : R))) (xitem point (fin (i%:~R : R)))) = first_items m S.
Proof.
apply/funext => i; rewrite /xsequence !xitem_int (xle_int 1 i) (xle_int i m) /first_items.
by case: andP => ?; [rewrite xiteT|rewrite xiteF].
Qed.

Context {R : realType} (P : meas R T).
Lemma xiid_nat (n : nat) : xiid P (fin n%:R) = draws P n.
Proof. by rewrite /xiid natural_nat. Qed.
Lemma draws_probability n : xis_probability (draws P n).
Proof. by case: n => [|n]; [exact: point_probability|exact: image_law_probability]. Qed.

Hypothesis P1 : xis_probability P.
Lemma drawsS n A : measurable A -> draws P n.+1 A = xproduct_measure (draws P n) P (put n.+1 @^-1` A).
Proof. exact: (image_lawE (xproduct_probability (draws_probability n) P1) (measurable_put _)). Qed.
Lemma draws_box n A : (forall k, measurable (A k)) -> draws P n (box n A) = (\prod_(1 <= k < n.+1) P (A k))%E.
Proof.
move=> mA; have mB m := measurable_box m mA; elim: n => [|n IH]; first by rewrite box0 big_geq// draws_probability.
rewrite drawsS// big_nat_recr// -IH -[RHS]xproduct_measureX// boxS; congr (mass _ _).
apply/seteqP; split => -[S x] []; rewrite /= /put eqxx => SA Ax; split => // k /[dup] /SA /= + /andP[_ kn];
  by rewrite eqz_nat ltn_eqF.
Qed.
Lemma draws_item n (k : nat) B : (1 <= k <= n)%N -> measurable B -> draws P n [set S | B (S k)] = P B.
Proof.
move=> /andP[k1 kn] mB; have mS := xmeasurable_preimage (measurable_item k) mB.
elim: n kn => [|n IH kn]; first by rewrite leqNgt k1.
rewrite drawsS// /preimage /mkset /put; have [_|] := eqVneq k%:Z n.+1.
  exact: xproduct_measure_snd (draws_probability n) mB.
by rewrite eqz_nat => ne; rewrite -IH; [exact: (xproduct_measure_fst _ P1 mS)|rewrite -ltnS ltn_neqAle ne].
Qed.
Lemma draws_first_items m n A : (m <= n)%N -> measurable A ->
  draws P n (first_items m @^-1` A) = draws P m (first_items m @^-1` A).
Proof.
move=> /subnK <- /(xmeasurable_preimage (measurable_first_items m)) mA; elim: (n - m)%N => // j <-.
rewrite addSn drawsS// -(xproduct_measure_fst _ P1 mA); congr (mass _ _); apply/funext => p; congr A.
by apply/funext => k; rewrite /first_items /put; case: eqP => // ->; rewrite !lez_nat [(_ < m)%N]ltnNge leq_addl andbF.
Qed.
End Sequences.
Arguments draws : simpl never.
