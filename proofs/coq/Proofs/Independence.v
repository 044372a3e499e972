(* Independence of two variables and of a finite family. *)
From Pbsym Require Import Statements Basics Integration Folds Products Kernels.
Set Implicit Arguments. Unset Strict Implicit.

Lemma index_between {R : realType} (i : int) (n : nat) :
  xle (fin (1 : R)) (fin i%:~R) /\ xle (fin (i%:~R : R)) (fin n%:R) <-> exists2 k : nat, i = k & (1 <= k <= n)%N.
Proof. by rewrite (xle_int 1 i) (xle_int i n); split => [|[k -> /andP//]]; case: i => [k /andP|? []//]; exists k. Qed.

Section Pairs.
Context {R : realType} {d e e'} {T : measurableType d} {U : measurableType e} {V : measurableType e'} (P : meas R T).
Implicit Types (X : T -> U) (Y : T -> V).
Lemma independent_sym X Y : xindependent P X Y -> xindependent P Y X.
Proof. by move=> [P1 mX mY XY]; split => // A B mA mB; rewrite setIC muleC XY. Qed.
Lemma independent_comp {c} {W : measurableType c} X Y (g : U -> W) :
  xindependent P X Y -> xmeasurable g -> xindependent P (fun w => g (X w)) Y.
Proof.
move=> [P1 mX mY XY] mg; split => // [|A B mA mB]; first exact: measurableT_comp mg mX.
exact: XY (xmeasurable_preimage mg mA) mB.
Qed.

Lemma independent_xintegral X Y (h : U * V -> ext R) :
  xindependent P X Y -> xmeasurable h -> xintegral P (fun w => h (X w, Y w)) <> Undef ->
  xintegral P (fun w => h (X w, Y w)) = xintegral P (fun w => xintegral P (fun v => h (X w, Y v))).
Proof.
move=> /[dup] /independent_law law [P1 mX mY _] mh; have mXY := measurable_fun_prod mX mY.
have X1 := image_law_probability P X; have Y1 := image_law_probability P Y.
have mK := @measurable_cst _ _ U _ setT (image_law P Y).
rewrite -(xintegral_change mXY (image_lawE P1 mXY) mh) law xproduct_xjoint// => /xintegral_xjoint ->//.
rewrite (xintegral_change mX (image_lawE P1 mX)); last exact: measurable_kernel_xintegral.
apply: eq_xintegral => w; apply: (xintegral_change mY (image_lawE P1 mY)).
exact: measurableT_comp mh (measurable_pair1 _).
Qed.
Lemma independent_ge0_integral X Y (g : U * V -> \bar R) :
  xindependent P X Y -> measurable_fun setT g -> (forall p, 0 <= g p)%E ->
  (\int[P]_w g (X w, Y w) = \int[P]_w \int[P]_v g (X w, Y v))%E.
Proof.
move=> /[dup] /independent_law law [P1 mX mY _] mg g0; have mXY := measurable_fun_prod mX mY.
rewrite -(ge0_integral_change mXY (image_lawE P1 mXY) mg)// law integral_xproduct_measure fubini_tonelli1//.
rewrite (ge0_integral_change mX (image_lawE P1 mX)) => [||x];
  [|exact: measurable_fun_fubini_tonelli_F|exact: integral_ge0].
apply: eq_integral => w _; apply: (ge0_integral_change mY (image_lawE P1 mY)) => //.
exact: measurableT_comp mg (measurable_pair1 _).
Qed.
End Pairs.

Section Product.
Context {R : realType} {d} {T : measurableType d} (P : meas R T).
(* A measurable function with a finite integral is almost everywhere its real part, which is integrable. *)
Lemma xintegral_real (f : T -> ext R) : xmeasurable f -> xfinite (xintegral P f) ->
  P.-integrable setT (fun w => (real (f w))%:E) /\ {ae P, forall w, f w = fin (real (f w))}.
Proof.
move=> /xmeasurable_real mf /xintegral_finite[g [mg /integrableP[_ ig] fg _]].
split; last by apply: filterS fg => w ->.
apply/integrableP; split; first exact/measurable_EFinP.
rewrite (ae_eq_integral (fun w => `|(g w)%:E|%E))//; last by apply: filterS fg => w ->.
all: by apply: measurableT_comp => //; exact/measurable_EFinP.
Qed.

Lemma independent_mul (f g : T -> ext R) : xindependent P f g -> xfinite (xintegral P f) -> xfinite (xintegral P g) ->
  xintegral P (fun w => xmul (f w) (g w)) = xmul (xintegral P f) (xintegral P g).
Proof.
move=> /[dup] fg [_ mf mg _] /[dup] + /(xintegral_real mf)[/integrableP[mrf foo] fE].
move=> + /[dup] + /(xintegral_real mg)[/integrableP[mrg goo] gE].
pose h (p : ext R * ext R) := real p.1 * real p.2.
have mh : measurable_fun setT h by apply: measurable_funM; exact: measurableT_comp measurable_real _.
have mEh : measurable_fun setT (EFin \o h) by exact/measurable_EFinP.
have ih : P.-integrable setT (fun w => (h (f w, g w))%:E).
  apply/integrableP; split; first exact: measurableT_comp mEh (measurable_fun_prod mf mg).
  rewrite (independent_ge0_integral (g := fun p => `|(h p)%:E|%E) fg)//; last exact: measurableT_comp.
  have abs := @abse_measurable R setT.
  have [maf mag] := (measurableT_comp abs mrf, measurableT_comp abs mrg).
  under eq_integral => w _.
    under eq_integral do rewrite EFinM abseM [(_, _).1]/= [(_, _).2]/=.
    by rewrite ge0_integralZl//; over.
  by rewrite ge0_integralZr ?lte_mul_pinfty ?ge0_fin_numE ?integral_ge0.
rewrite (xintegral_ae fE) (xintegral_ae gE) => /xfiniteP[x fx] /xfiniteP[y gy].
rewrite (@xintegral_ae _ _ _ _ _ (fun w => fin (h (f w, g w)))); last by apply: filterS2 fE gE => w -> ->.
rewrite (independent_xintegral (h := fun p => fin (h p)) fg); [|exact: xmeasurable_fin|by rewrite xintegral_integrable].
transitivity (xintegral P (fun w => xmul (fin y) (fin (real (f w))))).
  apply: eq_xintegral => w.
  rewrite (xintegral_scale (x := real (f w)) (f := fun v => fin (real (g v)))) gy; last by left.
  by rewrite /= mulrC.
by rewrite xintegral_scale fx ?gy /= 1?mulrC//; left.
Qed.
End Product.

Section Family.
Context {R : realType} {d e} {T : measurableType d} {U : measurableType e} (P : meas R T).
Implicit Types (X : int -> T -> U).

(* An event that is independent of each set of a π-system is so of the σ-algebra that it generates. *)
Lemma independent_generated (G : set (set T)) B : xis_probability P -> G `<=` measurable -> G setT -> setI_closed G ->
  measurable B -> (forall A, G A -> P (A `&` B) = P A * P B)%E -> (forall A, <<s G >> A -> P (A `&` B) = P A * P B)%E.
Proof.
move=> P1 mG GT GI mB GB; have Boo : (P B < +oo)%E by rewrite (@le_lt_trans _ _ (P setT)) ?le_measure ?inE// P1 ltry.
have PB : (fine (P B))%:E = P B by rewrite fineK// ge0_fin_numE.
move=> A GA; rewrite muleC -PB; pose c := NngNum (fine_ge0 (measure_ge0 P B)).
apply: (g_sigma_algebra_measure_unique G mG (fun=> setT) _ _ (mrestr P mB) (mscale c P)) => //.
- by rewrite bigcup_const.
- by move=> C GC; rewrite /= /mrestr /mscale /= GB// PB muleC.
- by move=> _; rewrite /= /mrestr setTI.
Qed.

Lemma independent_fewer X (m n : nat) : (m <= n)%N ->
  xindependent_family P (fin n%:R) X -> xindependent_family P (fin m%:R) X.
Proof.
rewrite /xindependent_family !natural_nat => mn [P1 mX XA].
split => // [k /andP[k1 km]|A mA]; first by apply: mX; rewrite k1 (leq_trans km).
have /XA : forall k, measurable (if (k <= m)%N then A k else setT) by move=> k; case: ifP.
rewrite (@big_cat_nat _ _ _ m.+1)//= [X in (_ * X)%E]big_nat [X in (_ * X)%E]big1 ?mule1; last first.
  by move=> k /andP[mk _]; rewrite leqNgt mk.
under eq_big_nat => k /andP[_] /[!ltnS] -> do []; move=> <-; congr (mass _ _).
apply/seteqP; split => w Aw k /andP[k1 kn]; first by case: ifP => // km; apply: Aw; rewrite k1.
by have := Aw k; rewrite k1 kn (leq_trans kn mn); apply.
Qed.

(* The first m variables of an independent family, together, are independent of a later one. *)
Lemma independent_next X (m n : nat) : (m < n)%N -> xindependent_family P (fin n%:R) X ->
  xindependent P (fun w => first_items m (X^~ w)) (X m.+1).
Proof.
move=> mn /(independent_fewer mn) /[dup] /(independent_fewer (leqnSn m)).
rewrite /xindependent_family !natural_nat => -[P1 mX XA] [_ /(_ m.+1 (leqnn _)) mY XB].
pose Z w := first_items m (X^~ w); pose G := [set Z @^-1` box m A | A in [set A | forall k, measurable (A k)]].
have ZE A : Z @^-1` box m A = [set w | forall k : nat, (1 <= k <= m)%N -> A k (X k w)].
  by apply/seteqP; split => w Aw k /[dup] /Aw + km; rewrite /Z /first_items !lez_nat km.
have Zm c (W : measurableType c) (Y : int -> W -> U) :
    (forall k : nat, (1 <= k <= m)%N -> xmeasurable (Y k)) -> xmeasurable (fun w => first_items m (Y^~ w)).
  move=> mW; apply: measurable_sequences => k; rewrite /first_items.
  by case km: (_ && _); [case: k km => // k; exact: mW|exact: measurable_cst].
have mZ : xmeasurable Z by exact: Zm.
have GZ : @xmeasurable _ _ (g_sigma_algebraType G) _ Z.
  apply: Zm => k km _ B mB; apply: sub_sigma_algebra; exists (fun j => if j == k then B else setT).
    by move=> j; case: ifP.
  by rewrite ZE setTI; apply/seteqP; split => [w /(_ k km)|w Bw j _]; [rewrite eqxx|case: eqP => // ->].
split => // C B /(xmeasurable_preimage GZ) + mB; apply: independent_generated => //.
- by move=> _ [A mA <-]; exact: xmeasurable_preimage mZ (measurable_box _ mA).
- by exists (fun=> setT) => //; apply/seteqP.
- move=> _ _ [A mA <-] [A' mA' <-]; exists (fun k => A k `&` A' k); first by move=> k; exact: measurableI.
  by apply/seteqP; split => [w Aw|w [Aw Aw'] k km]; split; do ?[by move=> k /Aw[]]; [exact: Aw|exact: Aw'].
- exact: xmeasurable_preimage.
move=> _ [A mA <-]; have /XB : forall k, measurable (if (k <= m)%N then A k else B) by move=> k; case: ifP.
rewrite big_nat_recr//= ltnn ZE XA//; under eq_big_nat => k /andP[_] /[!ltnS] -> do []; move=> <-; congr (mass _ _).
apply/seteqP; split => [w [Aw Bw] k /andP[k1]|w Aw].
  by rewrite leq_eqVlt ltnS => /predU1P[->|km]; rewrite ?ltnn// km; apply: Aw; rewrite k1.
split => [k /andP[k1 km]|]; last by have := Aw m.+1 (leqnn _); rewrite ltnn.
by have := Aw k; rewrite k1 km leqW//; apply.
Qed.
End Family.

Theorem axiom_independent_symmetric : Axiom_independent_symmetric.
Proof. by move=> R d T e U c V P X Y _; exact: independent_sym. Qed.

Theorem axiom_independent_image : Axiom_independent_image.
Proof. by move=> R d T e U c V P X Y g _; exact: independent_comp. Qed.

Theorem axiom_independent_integral : Axiom_independent_integral.
Proof.
move=> R d T e U c V P X Y h _ XY mh ok.
by apply: (independent_xintegral XY mh) => /= E; rewrite E in ok.
Qed.

Theorem axiom_independent_product : Axiom_independent_product.
Proof. by move=> R d T P f g _ fg []; exact: independent_mul. Qed.

Theorem axiom_independent_images : Axiom_independent_images.
Proof.
move=> R d T e U P n X g P1; rewrite /xindependent_family natural_nat => -[_ mX XA] mg.
have {}mg (k : nat) : (1 <= k <= n)%N -> xmeasurable (g (fin k%:R)).
  by move=> kn; apply: (mg k); apply/index_between; exists k.
split => // [k kn|A mA]; first exact: measurableT_comp (mg k kn) (mX k kn).
have /XA : forall k, measurable (if (1 <= k <= n)%N then g (fin k%:R) @^-1` A k else setT).
  by move=> k; case: ifP => // /mg /xmeasurable_preimage; apply.
under eq_big_nat => k /[!ltnS] -> do []; move=> <-; congr (mass _ _).
by apply/seteqP; split => w Aw k /[dup] /Aw + kn; rewrite kn.
Qed.

Theorem axiom_independent_prefix : Axiom_independent_prefix.
Proof.
move=> R d T P n m _ XA; rewrite xlt_fin ltr_nat => /independent_next /(_ XA); congr xindependent; apply/funext => S.
  by rewrite first_itemsE; congr first_items; apply/funext => k; rewrite xitem_int.
by rewrite [xadd _ _]/= natr1.
Qed.

Theorem axiom_independent_pairs : Axiom_independent_pairs.
Proof.
move=> R d T e U P n X ? ? _ XA [/index_between[i -> ni] /index_between[j -> nj]] ne.
have {ne} : i != j by apply: contra_notN ne => /eqP ->.
wlog ij : i j ni nj / (i < j)%N => [base|_].
  by rewrite neq_ltn => /orP[] ij; [|apply: independent_sym]; apply: base; rewrite // ltn_eqF.
case: j nj ij => // j /= nj ij; have := independent_comp (independent_next nj XA) (measurable_item i).
by rewrite /first_items !lez_nat (andP ni).1 -ltnS ij.
Qed.

Theorem axiom_independent_products : Axiom_independent_products.
Proof.
move=> R d T P n X P1 XA finX; pose Y (k : int) := X (fin k%:~R).
have {}finX (k : nat) : (1 <= k <= n)%N -> xfinite (xintegral P (Y k)).
  by move=> kn; apply: finX; apply/index_between; exists k.
have mY : forall k : nat, (1 <= k <= n)%N -> xmeasurable (Y k).
  by move: XA; rewrite /xindependent_family natural_nat => -[].
(* F m is measurable in the first m factors, and is their product almost everywhere. *)
pose G m (S : sequences (ext R)) := fin (\prod_(1 <= k < m.+1) real (S k)); pose F m w := G m (Y^~ w).
have mG m : xmeasurable (G m).
  apply: xmeasurable_fin; elim: (index_iota _ _) => [|k s IH].
    under [X in measurable_fun _ X]eq_fun do rewrite big_nil.
    exact: measurable_cst.
  under [X in measurable_fun _ X]eq_fun do rewrite big_cons.
  exact: measurable_funM (xmeasurable_real (measurable_item k)) IH.
suff [/xintegral_ae -> ->] : [/\ {ae P, forall w, xproduct (fin 1) (fin n%:R) (Y^~ w) = F n w},
  xintegral P (F n) = xproduct (fin 1) (fin n%:R) (fun k => xintegral P (Y k)) & xfinite (xintegral P (F n))] by [].
elim: {-2}n (leqnn n) => [_|m IH mn].
  have -> : F 0%N = fun=> fin 1 by apply/funext => w; rewrite /F /G big_geq.
  by rewrite xproduct1_0 xexpectation_cst//; split => //; apply: aeW => w; rewrite xproduct1_0.
have [FE E finF] := IH (ltnW mn); have finY := finX m.+1 mn; have [_ YE] := xintegral_real (mY m.+1 mn) finY.
have FS : {ae P, forall w, F m.+1 w = xmul (F m w) (Y m.+1 w)}.
  by apply: filterS YE => w ->; rewrite /F /G big_nat_recr.
have FY : xindependent P (F m) (Y m.+1).
  have := independent_comp (independent_next mn XA) (mG m); congr xindependent; apply/funext => w.
  by congr (fin _); apply: eq_big_nat => k km; rewrite /first_items !lez_nat [_ && _]km.
rewrite (xintegral_ae FS) independent_mul// xproduct1_S -E.
split => //; last by rewrite (xfiniteE finF) (xfiniteE finY).
by apply: filterS2 FE FS => w; rewrite xproduct1_S => -> ->.
Qed.
