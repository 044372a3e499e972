(* Real matrices: their entries, trace, determinant, inverse, definiteness and measurability. *)
From Pbsym Require Import Statements Basics Folds.
From mathcomp Require Import ring lra.
Set Implicit Arguments. Unset Strict Implicit.

Section Entries.
Context {R : realType} {r c : nat}.
Implicit Types A : matrices R r c.
Lemma xentry_nat A (i j : nat) : xentry A (fin i.+1%:R) (fin j.+1%:R) = fin (A (inord i) (inord j)).
Proof. by rewrite /xentry !natural_nat. Qed.
Lemma xentry_ord A (i : 'I_r.+1) (j : 'I_c.+1) : xentry A (fin (Posz i.+1)%:~R) (fin (Posz j.+1)%:~R) = fin (A i j).
Proof. by rewrite xentry_nat !inord_val. Qed.
Lemma xentry_column (v : matrices R r 0) (i : 'I_r.+1) : xentry v (fin (Posz i.+1)%:~R) (fin 1) = fin (v i 0).
Proof. by rewrite /xentry (natural_nat 1) (natural_nat i.+1) inord_val ord1. Qed.
Lemma indexP (i : int) :
  xle (fin (1 : R)) (fin i%:~R) /\ xle (fin i%:~R) (xrows (xidentity : matrices R r r)) <->
  exists k : 'I_r.+1, i = k.+1.
Proof.
rewrite (xle_int 1 i) (xle_int i r.+1); split => [|[k ->]]; last by split => //; exact: ltn_ord.
by case: i => [[|k]|k] []// _ kr; exists (@Ordinal r.+1 k kr).
Qed.
Lemma same_index (i j : 'I_r.+1) (a b : ext R) :
  xite (fin ((Posz i.+1)%:~R : R) = fin (Posz j.+1)%:~R) a b = if i == j then a else b.
Proof.
case: eqP => [->|ij]; [by rewrite xiteT|rewrite xiteF// => /(congr1 integer)].
by rewrite !integer_int => -[/val_inj].
Qed.
End Entries.

Theorem axiom_scale_zero : Axiom_scale_zero.
Proof. by move=> R c r A; exact: scale0r. Qed.
Theorem axiom_size_positive : Axiom_size_positive.
Proof. by move=> R c r A; rewrite (xle_nat 1). Qed.
Theorem axiom_equal_entries : Axiom_equal_entries.
Proof.
move=> R c r A B AB; apply/matrixP => i j; have /(_ _)/wrap[|] := AB i.+1 j.+1; last by rewrite !xentry_ord => -[].
by split; apply/indexP; [exists i|exists j].
Qed.
Theorem axiom_entry_add : Axiom_entry_add.
Proof. by move=> R c r ? ? A B [/indexP[i ->] /indexP[j ->]]; rewrite !xentry_ord mxE. Qed.
Theorem axiom_entry_scale : Axiom_entry_scale.
Proof. by move=> R c r ? ? x A [/indexP[i ->] /indexP[j ->]]; rewrite !xentry_ord mxE. Qed.
Theorem axiom_entry_transpose : Axiom_entry_transpose.
Proof. by move=> R c r ? ? A [/indexP[i ->] /indexP[j ->]]; rewrite !xentry_ord mxE. Qed.
Theorem axiom_entry_product : Axiom_entry_product.
Proof.
move=> R c n r ? ? A F [/indexP[i ->] /indexP[j ->]]; rewrite xentry_ord mxE.
by apply/esym/xsum1_ord => k; rewrite !xentry_ord.
Qed.
Theorem axiom_entry_identity : Axiom_entry_identity.
Proof. by move=> R r ? ? [/indexP[i ->] /indexP[j ->]]; rewrite xentry_ord mxE same_index; case: eqP. Qed.
Theorem axiom_entry_table : Axiom_entry_table.
Proof. by move=> R c r ? ? f A [/indexP[i ->] /indexP[j ->]] /xfiniteE E; rewrite xentry_ord mxE. Qed.
Theorem axiom_trace_entries : Axiom_trace_entries.
Proof. by move=> R r S; apply/esym/xsum1_ord => k; rewrite xentry_ord. Qed.

(** * Written matrices *)

Lemma xentry_literal {R : realType} r c (s : seq (ext R)) (i j : nat) : (i <= r)%N -> (j <= c)%N ->
  xentry (xliteral s : matrices R r c) (fin i.+1%:R) (fin j.+1%:R) = fin (real (nth Undef s (i * c.+1 + j))).
Proof. by move=> ir jc; rewrite xentry_nat mxE !inordK. Qed.
Ltac literal := hnf=> *; do !apply: conj; first [exact: (@xentry_literal _ _ _ _ 0 0)|exact: xentry_literal
  |exact: (@xentry_literal _ _ _ _ 0)|exact: (@xentry_literal _ _ _ _ _ 0)].

Theorem axiom_literal_1_by_2 : Axiom_literal_1_by_2.
Proof. by literal. Qed.
Theorem axiom_literal_1_by_3 : Axiom_literal_1_by_3.
Proof. by literal. Qed.
Theorem axiom_literal_2_by_1 : Axiom_literal_2_by_1.
Proof. by literal. Qed.
Theorem axiom_literal_2_by_2 : Axiom_literal_2_by_2.
Proof. by literal. Qed.
Theorem axiom_literal_2_by_3 : Axiom_literal_2_by_3.
Proof. by literal. Qed.
Theorem axiom_literal_3_by_1 : Axiom_literal_3_by_1.
Proof. by literal. Qed.
Theorem axiom_literal_3_by_2 : Axiom_literal_3_by_2.
Proof. by literal. Qed.
Theorem axiom_literal_3_by_3 : Axiom_literal_3_by_3.
Proof. by literal. Qed.
Theorem axiom_literal_4_by_1 : Axiom_literal_4_by_1.
Proof. by literal. Qed.
Theorem axiom_literal_4_by_4 : Axiom_literal_4_by_4.
Proof. by literal. Qed.

(** * Determinants *)

Theorem axiom_determinant_product : Axiom_determinant_product.
Proof. by move=> R r A B; rewrite /xdet det_mulmx. Qed.
Theorem axiom_determinant_transpose : Axiom_determinant_transpose.
Proof. by move=> R r A; rewrite /xdet det_tr. Qed.
Theorem axiom_determinant_diagonal : Axiom_determinant_diagonal.
Proof.
move=> R r v; rewrite (@xproduct1_ord _ _ _ (fun k => v^T 0 k)) => [|k]; last by rewrite xentry_column mxE.
rewrite -det_diag; congr (fin (\det _)); apply/matrixP => i j.
by rewrite !mxE same_index xentry_column; case: eqP.
Qed.
Theorem axiom_inverse_cancels : Axiom_inverse_cancels.
Proof.
move=> R r S S0; have U : S \in unitmx by rewrite unitmxE unitfE; apply: contra_notN S0 => /eqP <-.
by split; [exact: mulmxV|exact: mulVmx].
Qed.

(* The expansion along the first row, for entries indexed by numbers. *)
Fixpoint expansion {R : realType} n (a : nat -> nat -> R) : R := if n is m.+1
  then foldr (fun j s => a 0%N j * ((-1) ^+ j * expansion m (fun i k => a i.+1 (bump j k))) + s) 0 (iota 0 n) else 1.
Lemma det_expansion {R : realType} n (A : 'M[R]_n) (a : nat -> nat -> R) :
  (forall i j, A i j = a i j) -> \det A = expansion n a.
Proof.
elim: n A a => [|n IH] A a Aa; first exact: det_mx00.
rewrite (expand_det_row _ ord0) /expansion -/expansion -(foldr_map _ +%R) foldrE big_map.
rewrite -[iota _ _]/(index_iota 0 n.+1) big_mkord; apply: eq_bigr => j _; rewrite Aa; congr (_ * (_ * _)).
by apply: IH => i k; rewrite !mxE Aa.
Qed.
Lemma xdet_expansion {R : realType} r (S : matrices R r r) :
  xdet S = fin (expansion r.+1 (fun i j => real (xentry S (fin i.+1%:R) (fin j.+1%:R)))).
Proof. by congr (fin _); apply: det_expansion => i j; rewrite xentry_ord. Qed.
Theorem axiom_determinant_2_by_2 : Axiom_determinant_2_by_2.
Proof.
move=> R S; rewrite xdet_expansion /xentry /= !natural_nat /real /bump /=; congr (fin _); ring.
Qed.
Theorem axiom_determinant_3_by_3 : Axiom_determinant_3_by_3.
Proof.
move=> R S; rewrite xdet_expansion /xentry /= !natural_nat /real /bump /=; congr (fin _); ring.
Qed.

(** * Definiteness *)

Section Definite.
Context {R : realType} {n : nat}.
Implicit Types (S : 'M[R]_n) (u v : 'cV[R]_n).
Definition quadratic S v := \tr (v^T *m (S *m v)).
Definition semidefinite S := S^T = S /\ forall v, 0 <= quadratic S v.

Lemma quadratic_unit S i : quadratic S (delta_mx i 0) = S i i.
Proof. by rewrite /quadratic trmx_delta -rowE -colE trace_mx11 !mxE. Qed.
Lemma quadraticD S1 S2 v : quadratic (S1 + S2) v = quadratic S1 v + quadratic S2 v.
Proof. by rewrite /quadratic mulmxDl mulmxDr mxtraceD. Qed.
Lemma quadraticZ t S v : quadratic (t *: S) v = t * quadratic S v.
Proof. by rewrite /quadratic -scalemxAl -scalemxAr mxtraceZ. Qed.
Lemma quadratic_shift S v i t : S^T = S ->
  quadratic S (v + t *: delta_mx i 0) = quadratic S v + 2 * t * \tr (v^T *m col i S) + t ^+ 2 * S i i.
Proof.
move=> sym; rewrite -quadratic_unit colE /quadratic [(_ + _)^T]linearD /= [(_ *: _)^T]linearZ /=.
rewrite !(mulmxDl, mulmxDr) -!(scalemxAl, scalemxAr) !mxtraceD !mxtraceZ.
by rewrite -[\tr ((delta_mx i 0)^T *m (S *m v))]mxtrace_tr !trmx_mul sym trmxK -mulmxA; ring.
Qed.

Lemma semidefinite_zero S i j : semidefinite S -> S i i = 0 -> S j i = 0.
Proof.
move=> [sym pos] Sii; apply: contrapT => /eqP Sji.
have := pos (delta_mx j 0 + (- (S j j + 1) / S j i) *: delta_mx i 0).
rewrite quadratic_shift// quadratic_unit trmx_delta -rowE trace_mx11 !mxE Sii -mulrA divfK// mulr0.
by have := pos (delta_mx j 0); rewrite quadratic_unit; lra.
Qed.

(* One step of Cholesky's factorisation, which clears the ith row and column. *)
Lemma semidefinite_reduce S i : semidefinite S -> semidefinite (S + - (S i i)^-1 *: (col i S *m (col i S)^T)).
Proof.
move=> [sym pos]; split => [|v]; first by rewrite linearD linearZ /= trmx_mul trmxK sym.
rewrite quadraticD quadraticZ; have [->|Sii] := eqVneq (S i i) 0; first by rewrite invr0 oppr0 mul0r addr0.
pose b := \tr (v^T *m col i S); have -> : quadratic (col i S *m (col i S)^T) v = b * b.
  rewrite {2}/b -mxtrace_tr trmx_mul trmxK /quadratic -mulmxA mulmxA /b !trace_mx11.
  by rewrite [LHS]mxE big_ord1.
have := pos (v + (- b / S i i) *: delta_mx i 0); rewrite quadratic_shift// -/b.
by congr (_ <= _); field.
Qed.

Lemma semidefinite_product S1 S2 : semidefinite S1 -> semidefinite S2 -> 0 <= \tr (S1 *m S2).
Proof.
move=> + [_ pos]; have : forall i, i \notin enum 'I_n -> S1 i i = 0 by move=> i; rewrite mem_enum.
elim: (enum _) S1 => [|i s IH] S zero psd.
  by rewrite (_ : S = 0) ?mul0mx ?mxtrace0//; apply/matrixP => i j; rewrite mxE semidefinite_zero ?zero.
have /(_ _ (semidefinite_reduce i psd)) : _ := IH (S + - (S i i)^-1 *: (col i S *m (col i S)^T)).
rewrite mulmxDl mxtraceD -scalemxAl mxtraceZ -mulmxA (mxtrace_mulC (col i S)) -mulmxA mulNr subr_ge0.
move=> step; apply: le_trans (step _) => [|j sj].
  by rewrite mulr_ge0 ?pos// invr_ge0 -quadratic_unit psd.2.
rewrite !mxE big_ord1 !mxE; have [->|ji] := eqVneq j i.
  by have [->|Sii] := eqVneq (S i i) 0; [ring|field].
have Sjj : S j j = 0 by rewrite zero// inE negb_or ji.
by rewrite Sjj -psd.1 [S^T j i]mxE (semidefinite_zero i psd Sjj); ring.
Qed.

(* The determinant does not vanish on the segment from the identity to S, so it keeps its sign. *)
Lemma definite_det S : (forall v, v != 0 -> 0 < quadratic S v) -> 0 < \det S.
Proof.
move=> pos; pose p := \det (\matrix_(i, j) ('X * (S i j)%:P + (1 - 'X) * (1%:M i j)%:P)).
have pE t : p.[t] = \det (t *: S + (1 - t) *: 1%:M).
  rewrite -horner_evalE -det_map_mx; congr (\det _); apply/matrixP => i j.
  by rewrite !mxE /= horner_evalE !hornerE.
rewrite ltNge; apply/negP => neg; have [|t t01] := @poly_ivt _ (- p) 0 1 ler01.
  by rewrite !hornerN !pE subrr subr0 !scale0r !scale1r add0r addr0 det1 oppr_ge0 neg lerN10.
rewrite rootN /root pE -det_tr => /det0P[u u0 /(congr1 trmx)]; rewrite trmx_mul trmxK trmx0 => kernel.
have : quadratic (t *: S + (1 - t) *: 1%:M) u^T = 0 by rewrite /quadratic kernel mulmx0 mxtrace0.
have : 0 < quadratic S u^T by rewrite pos// trmx_eq0.
have : 0 < quadratic 1%:M u^T.
  have sq i : true -> 0 <= u 0 i * u^T i 0 by rewrite mxE -expr2 sqr_ge0.
  rewrite /quadratic mul1mx trmxK trace_mx11 mxE lt_def sumr_ge0// andbT.
  apply: contra u0 => /eqP/(psumr_eq0P sq) u0; apply/eqP/rowP => i.
  by have /eqP := u0 i isT; rewrite !mxE mulf_eq0 orbb => /eqP.
by rewrite quadraticD !quadraticZ; move: (quadratic _ _) (quadratic _ _) => x y; nra.
Qed.
End Definite.

Theorem axiom_definite_determinant : Axiom_definite_determinant.
Proof.
move=> R r S [_ pos]; rewrite !xlt_fin; split; first by apply: definite_det => v /eqP/pos.
have Sii i : 0 < S i i.
  by rewrite -quadratic_unit; apply: pos => /matrixP/(_ i 0)/eqP; rewrite !mxE !eqxx oner_eq0.
by rewrite /mxtrace big_ord_recl ltr_pwDl// sumr_ge0// => i _; exact: ltW.
Qed.
Theorem axiom_semidefinite_trace : Axiom_semidefinite_trace.
Proof. by move=> R r A B; exact: semidefinite_product. Qed.

(** * Measurability *)

Lemma measurable_matrixP {R : realType} {d} {T : measurableType d} r c (X : T -> matrices R r c) :
  xmeasurable X <-> forall i j, measurable_fun setT (fun w => X w i j).
Proof.
split => [mX i j _ B mB|mX].
  by apply: (mX measurableT [set A | B (A i j)]); apply: sub_sigma_algebra; exists (i, j), B.
by apply: (@measurability _ _ _ (matrices R r c) _ _ _ erefl) => _ [_ [ij [B [mB ->]]] <-]; exact: mX.
Qed.

Theorem axiom_measurable_matrix_add : Axiom_measurable_matrix_add.
Proof.
move=> R d T c r X Y /measurable_matrixP mX /measurable_matrixP mY; apply/measurable_matrixP => i j.
by under eq_fun do rewrite mxE; exact: measurable_funD.
Qed.
Theorem axiom_measurable_matrix_mul : Axiom_measurable_matrix_mul.
Proof.
move=> R d T c n r X Y /measurable_matrixP mX /measurable_matrixP mY; apply/measurable_matrixP => i j.
by under eq_fun do rewrite mxE; apply: measurable_sum => k; exact: measurable_funM.
Qed.
Theorem axiom_measurable_scale : Axiom_measurable_scale.
Proof.
move=> R d T c r f X _ /xmeasurable_real mf /measurable_matrixP mX; apply/measurable_matrixP => i j.
by under eq_fun do rewrite mxE; exact: measurable_funM.
Qed.
Theorem axiom_measurable_transpose : Axiom_measurable_transpose.
Proof.
move=> R d T c r X /measurable_matrixP mX; apply/measurable_matrixP => i j.
by under eq_fun do rewrite mxE; exact: mX.
Qed.
Theorem axiom_measurable_entry : Axiom_measurable_entry.
Proof.
move=> R d T c r X ? ? /measurable_matrixP mX [/indexP[i ->] /indexP[j ->]].
by under eq_fun do rewrite xentry_ord; exact: xmeasurable_fin.
Qed.
