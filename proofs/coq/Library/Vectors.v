(* Lebesgue measure on column vectors is a power of that on the line, so integrals are taken one entry at a time. *)
From Pbsym Require Import Basics Integration Products.
Set Implicit Arguments. Unset Strict Implicit.

(* `matrices R n 0` is `vectors R n.+1`. Inductions start from the empty vector. *)
Definition vectors (R : realType) n := g_sigma_algebraType (coordinates (fun ij (v : 'cV[R]_n) => v ij.1 ij.2)).
HB.instance Definition _ R n := Measurable.on (vectors R n).

Section Vectors.
Context {R : realType}.
Definition prepend n (x : R) (v : 'cV[R]_n) : 'cV[R]_n.+1 := col_mx (x%:M : 'M_1) v.
Lemma prepend0 n x (v : 'cV_n) j : prepend x v ord0 j = x.
Proof. by rewrite (_ : ord0 = lshift n (0 : 'I_1)); [rewrite (@col_mxEu _ 1) ord1 mxE|exact: val_inj]. Qed.
Lemma prependS n x (v : 'cV_n) i j : prepend x v (lift ord0 i) j = v i j.
Proof. by rewrite (_ : lift _ _ = rshift 1 i); [rewrite (@col_mxEd _ 1)|exact: val_inj]. Qed.
Lemma prependP n (v : 'cV_n.+1) : exists x w, v = prepend x w.
Proof. by exists (@usubmx _ 1 n _ v 0 0), (@dsubmx _ 1 n _ v); rewrite /prepend -mx11_scalar vsubmxK. Qed.

Lemma measurable_component n i j : measurable_fun setT (fun v : vectors R n => v i j).
Proof. by move=> _ B mB; rewrite setTI; apply: sub_sigma_algebra; exists (i, j), B. Qed.
Let join n (z : R * vectors R n) : vectors R n.+1 := prepend z.1 z.2.
Let measurable_join n : xmeasurable (@join n).
Proof.
apply: (@measurable_coordinates _ _ _ _ _ (vectors R n.+1) _ _ _ erefl) => -[i j] /=; rewrite /join.
case: (unliftP ord0 i) => [k|] ->; last by under eq_fun do rewrite prepend0; exact: measurable_fst.
by under eq_fun do rewrite prependS; exact: measurableT_comp (measurable_component k j) measurable_snd.
Qed.

Definition cell n (B : 'I_n -> set R) : set (vectors R n) := [set v | forall i, B i (v i 0)].
Lemma measurable_cell n (B : 'I_n -> set R) : (forall i, measurable (B i)) -> measurable (cell B).
Proof.
move=> mB; rewrite (_ : cell B = \bigcap_(i in setT) [set v : vectors R n | B i (v i 0)]).
  apply: fin_bigcap_measurable => [|i _]; first exact: cardinality.finite_finset.
  exact: xmeasurable_preimage (measurable_component i 0) _.
by apply/seteqP; split => v vB i; [move=> _|]; exact: vB.
Qed.

Variable mu : meas R R.
Local Open Scope ereal_scope.
Let is_power n (m : set (vectors R n) -> \bar R) :=
  forall B, (forall i, measurable (B i)) -> m (cell B) = \prod_i mu (B i).

Let finite_cells n : exists F : nat -> set R, [/\ forall k, measurable (F k),
  \bigcup_k cell (fun _ : 'I_n => F k) = setT & forall k, \prod_(i < n) mu (F k) < +oo].
Proof.
have /sigma_finiteP[F [cover up /all_and2[mF finF]]] := mass_sigma_finite mu; exists F; split => // [|k].
  apply/seteqP; split => // v _; have /choice[k Fk] : forall i, exists k, F k (v i 0%R).
    by move=> i; move: (I : setT (v i 0%R)); rewrite cover => -[k]; exists k.
  by exists (\max_i k i)%N => // i; move/subsetPset: (up _ _ (@leq_bigmax _ k i)); apply.
rewrite ltey_eq; apply/orP; left; apply: (big_ind (fun x => x \is a fin_num)) => // [|_ _]; first exact: fin_numM.
by rewrite ge0_fin_numE//; exact: finF.
Qed.

Let power_unique n (m m' : {measure set (vectors R n) -> \bar R}) :
  is_power m -> is_power m' -> forall A, measurable A -> m A = m' A.
Proof.
move=> mE m'E; have [F [mF cover finF]] := finite_cells n.
apply: (measure_unique [set cell B | B in [set B | forall i, measurable (B i)]] (fun k => cell (fun=> F k))) => //.
- apply/seteqP; split; last first.
    by apply: smallest_sub => [|_ [B mB <-]]; [exact: sigma_algebra_measurable|exact: measurable_cell].
  apply: sub_sigma_algebra2 => _ [[i j] [B [mB ->]]]; exists (fun k => if k == i then B else setT).
    by move=> k; case: ifP.
  by rewrite (ord1 j); apply/seteqP; split => v /= => [/(_ i)|Bv k]; [rewrite eqxx|case: eqP => // ->].
- move=> _ _ [B mB <-] [C mC <-]; exists (fun i => B i `&` C i) => [i|]; first exact: measurableI.
  by apply/seteqP; split => [v BC|v [Bv Cv] i//]; split => i; case: (BC i).
- by move=> k; exists (fun=> F k).
- by move=> _ [B mB <-]; rewrite mE// m'E.
- by move=> k; rewrite mE.
Qed.

Fixpoint power n : meas R (vectors R n) :=
  if n is k.+1 then measure_with (fun A => xproduct_measure mu (power k) (@join k @^-1` A)) else point.

Let power_step n : is_power (power n) ->
  is_power (power n.+1) /\ forall A, measurable A -> power n.+1 A = xproduct_measure mu (power n) (@join n @^-1` A).
Proof.
move=> IH; pose m := pushforward (xproduct_measure mu (power n)) (@measurable_join n).
have mE : is_power m.
  move=> B mB; rewrite big_ord_recl -IH// -[RHS]xproduct_measureX//; last exact: measurable_cell.
  congr (mass _ _); apply/seteqP; split => -[x v]; rewrite /cell /join /=.
    by move=> vB; split => [|i]; [have := vB ord0; rewrite prepend0|have := vB (lift ord0 i); rewrite prependS].
  by move=> [xB vB] i; case: (unliftP ord0 i) => [k|] ->; rewrite ?prepend0 ?prependS.
have E : forall A, measurable A -> power n.+1 A = m A.
  apply: (@measure_withE _ _ _ m); have [F [mF cover finF]] := finite_cells n.+1.
  by exists (fun k => cell (fun=> F k)) => // k; split; [exact: measurable_cell|rewrite [ltLHS]mE].
by split => // B mB; rewrite E ?mE//; exact: measurable_cell.
Qed.

Let power_cell n : is_power (power n).
Proof.
elim: n => [B _|n /power_step[]//]; rewrite big_ord0 -(@point_probability R _ (vectors R 0)).
by congr (mass _ _); apply/seteqP; split => // v _ [].
Qed.

Lemma integral_power0 (f : vectors R 0 -> \bar R) : \int[power 0]_v f v = f (0%R : 'cV_0).
Proof.
rewrite (eq_integral (cst (f (0%R : 'cV_0)))) => [|v _]; last by congr f; exact: flatmx0.
by rewrite integral_cst// [X in _ * X]point_probability mule1.
Qed.
Lemma integral_powerS n (f : vectors R n.+1 -> \bar R) : measurable_fun setT f -> (forall v, 0 <= f v) ->
  \int[power n.+1]_v f v = \int[mu]_x \int[power n]_v f (prepend x v).
Proof.
move=> mf f0; rewrite (ge0_integral_change (@measurable_join n) (power_step (@power_cell n)).2)//.
by rewrite integral_xproduct_measure fubini_tonelli1//; exact: measurableT_comp mf (@measurable_join n).
Qed.

Lemma lebesgue_power n : (forall A : set R, measurable A -> mu A = lebesgue_measure A) ->
  (xmatrix_lebesgue : meas R (matrices R n 0)) = power n.+1.
Proof.
move=> muE; apply: get_unique => [B mB|m mE].
  under eq_bigr do rewrite big_ord1 -muE//.
  rewrite -power_cell//; congr (mass _ _); apply/seteqP; split => v vB i; first exact: vB.
  by move=> j; rewrite (ord1 j); exact: vB.
apply: meas_ext; apply: (@power_unique n.+1 m (power n.+1)) => // B mB.
transitivity (m [set A | forall i j, B i (A i j)]).
  by congr (mass _ _); apply/seteqP; split => v vB i; [move=> j; rewrite (ord1 j)|]; exact: vB.
by rewrite (mE (fun i _ => B i))//; apply: eq_bigr => i _; rewrite big_ord1 muE.
Qed.
End Vectors.
Arguments power : simpl never.
