(* Densities: integration by one, null sets, uniqueness, and the Radon-Nikodym theorem for σ-finite measures. *)
From Pbsym Require Import Basics.
From mathcomp Require Import cardinality fsbigop charge.
Set Implicit Arguments. Unset Strict Implicit.

Section Density.
Context {R : realType} {d} {T : measurableType d}.
Local Open Scope ereal_scope.
Implicit Types (r s : T -> R).

Definition is_density (nu mu : set T -> \bar R) r := [/\ measurable_fun setT r, forall w, (0 <= r w)%R &
  forall A, measurable A -> nu A = \int[mu]_(w in A) (r w)%:E].

Lemma measurable_EFin_on r A : measurable_fun setT r -> measurable_fun A (fun w => (r w)%:E).
Proof. by move=> mr; exact/measurable_funTS/measurable_EFinP. Qed.
Lemma measurable_sublevel r (c : R) : measurable_fun setT r -> measurable [set w | (r w <= c)%R].
Proof. by move=> mr; have := xmeasurable_preimage mr (measurable_itv `]-oo, c]). Qed.

Lemma measurable_inverse r :
  measurable_fun setT r -> (forall w, (0 <= r w)%R) -> measurable_fun setT (fun w => (r w)^-1).
Proof.
by move=> mr r0; under eq_fun do rewrite -powR_inv1//; exact: (measurableT_comp (measurable_powR _)).
Qed.

Section Given.
Variables (nu mu : {measure set T -> \bar R}) (r : T -> R).
Hypothesis dens : is_density nu mu r.
Let mr : measurable_fun setT r. Proof. by case: dens. Qed.
Let r0 w : 0 <= (r w)%:E. Proof. by case: dens => _ /(_ w). Qed.
Let nuE A : measurable A -> nu A = \int[mu]_(w in A) (r w)%:E. Proof. by case: dens => _ _; apply. Qed.
Let mR A : measurable_fun A (fun w => (r w)%:E). Proof. exact: measurable_EFin_on. Qed.
Import HBNNSimple.

Let integral_simple (h : {nnsfun T >-> R}) : \int[nu]_w (h w)%:E = \int[mu]_w ((h w)%:E * (r w)%:E).
Proof.
have mi y : measurable_fun setT (fun w => (y * \1_(h @^-1` [set y]) w)%:E).
  exact/measurable_EFinP/measurable_funM.
have i0 y w : 0 <= (y * \1_(h @^-1` [set y]) w)%:E by exact: nnfun_muleindic_ge0.
under eq_integral do rewrite fimfunE -fsumEFin//.
under [RHS]eq_integral do rewrite fimfunE -fsumEFin// ge0_mule_fsuml//.
rewrite !ge0_integral_fsum//; [|by move=> y; exact: emeasurable_funM|by move=> *; exact: mule_ge0].
apply: eq_fsbigr => _ /set_mem[t _ <-]; rewrite integralZl_indic_nnsfun//.
under [RHS]eq_integral do rewrite EFinM -muleA.
rewrite ge0_integralZl ?lee_fin//; last by move=> w _; apply: mule_ge0; rewrite // lee_fin.
  rewrite integral_indic// setIT nuE// integral_mkcond epatch_indic; congr (_ * _).
  by apply: eq_integral => w _; rewrite muleC.
by apply: emeasurable_funM => //; exact/measurable_EFinP.
Qed.

Lemma density_integral (f : T -> \bar R) : measurable_fun setT f -> (forall w, 0 <= f w) ->
  \int[nu]_w f w = \int[mu]_w (f w * (r w)%:E).
Proof.
move=> mf f0; pose h := nnsfun_approx measurableT mf.
have hf w : (h n w)%:E @[n --> \oo] --> f w by exact: cvg_nnsfun_approx.
have up w : nondecreasing_seq (fun n => (h n w)%:E) by move=> m n mn; rewrite lee_fin; exact/lefP/nd_nnsfun_approx.
have mh n : measurable_fun setT (fun w => (h n w)%:E) by exact/measurable_EFinP.
transitivity (\int[nu]_w limn (fun n => (h n w)%:E)); first by apply: eq_integral => w _; exact/esym/cvg_lim.
rewrite monotone_convergence//; last by move=> n w _; rewrite lee_fin.
under eq_fun do rewrite integral_simple.
rewrite -monotone_convergence//.
- by apply: eq_integral => w _; apply: cvg_lim => //; exact: cvgeMr.
- by move=> n; exact: emeasurable_funM.
- by move=> n w _; rewrite mule_ge0// lee_fin.
- by move=> w _ m n mn; rewrite lee_wpmul2r// up.
Qed.

Lemma density_integral_parts (f : T -> \bar R) : measurable_fun setT f ->
  \int[nu]_w f^\+ w = \int[mu]_w (fun w => f w * (r w)%:E)^\+ w /\
  \int[nu]_w f^\- w = \int[mu]_w (fun w => f w * (r w)%:E)^\- w.
Proof.
move=> mf; rewrite (density_integral (measurable_funepos mf)) ?(density_integral (measurable_funeneg mf))//.
by split; apply: eq_integral => w _; rewrite ?funeposE ?funenegE maxe_pMl// mul0e ?mulNe.
Qed.

Lemma density_null A : measurable A -> nu A = 0 <-> {ae mu, forall w, A w -> (r w)%:E = 0}.
Proof.
move=> mA; rewrite nuE//; under eq_integral do rewrite -[_%:E]gee0_abs//.
exact: ae_eq_integral_abs.
Qed.

Lemma density_continuous A : measurable A -> mu A = 0 -> nu A = 0.
Proof. by move=> mA A0; apply/density_null => //; exact: ae_eq0. Qed.

Lemma density_positive : {ae nu, forall w, (0 < r w)%R}.
Proof.
have mZ := measurable_sublevel 0 mr.
exists [set w | (r w <= 0)%R]; split => // [|w /negP]; last by rewrite -leNgt.
by apply/density_null => //; apply: aeW => w /= le0; apply/le_anti; rewrite r0 andbT.
Qed.

Lemma density_ae (P : T -> Prop) : {ae nu, forall w, P w} <-> {ae mu, forall w, (0 < r w)%R -> P w}.
Proof.
split=> [[N [mN /(density_null mN) + sub]]|[N [mN /(density_continuous mN) N0 sub]]].
  by apply: filterS => w zero pos; apply: contrapT => /sub/zero[e]; rewrite e ltxx in pos.
have : {ae nu, forall w, (0 < r w)%R -> P w} by exists N.
by apply: filterS2 density_positive => w pos; apply.
Qed.
End Given.

Implicit Types nu mu : meas R T.

Lemma density_unique nu mu r s : is_density nu mu r -> is_density nu mu s -> {ae mu, forall w, r w = s w}.
Proof.
move=> [mr r0 rE] [ms _ sE]; have [F cover /all_and2[mF finF]] := mass_sigma_finite nu.
have /negligible_bigcup : forall n, ae_eq mu (F n) (EFin \o r) (EFin \o s).
  move=> n; apply: integral_ae_eq => // [||E _ mE]; [|exact: measurable_EFin_on|by rewrite -rE// -sE].
  apply/integrableP; split; first exact: measurable_EFin_on.
  by under eq_integral do rewrite /= ger0_norm//; rewrite -rE.
apply: negligibleS => w differ; have : setT w by [].
by rewrite cover => -[n _ Fw]; exists n => // /(_ Fw)[].
Qed.

(* The finite case gives a density on each piece of a partition, and these are glued. *)
Lemma density_exists nu mu : xabsolutely_continuous nu mu -> exists r, is_density nu mu r.
Proof.
move=> ac; have [F cover /all_and2[mF finF]] := mass_sigma_finite nu.
pose E := seqDU F; rewrite seqDU_bigcup_eq -/E in cover.
have mE n : measurable (E n) by apply: measurableD => //; exact: bigsetU_measurable.
have finE n : nu (E n) < +oo by apply: le_lt_trans (finF n); apply: le_measure; rewrite ?inE// => w [].
have acE n : mfrestr (mE n) (finE n) `<< mu.
  by move=> A mA /(ac _ mA); apply: subset_measure0 => //; exact: measurableI.
have /choice[f /all_and4[f0 ffin fi fE]] := fun n => radon_nikodym_sigma_finite (acE n).
have /choice[k Ek] : forall w, exists n, E n w by move=> w; move: (I : setT w); rewrite cover => -[n]; exists n.
have kE n w : E n w -> k w = n by move=> Ew; apply: (@trivIset_seqDU _ F) => //; exists w; split; first exact: Ek.
pose r w := fine (f (k w) w).
have mr : measurable_fun setT r.
  rewrite cover; apply/measurable_fun_bigcup => // n.
  apply: (eq_measurable_fun (fine \o f n)); first by move=> w /set_mem/kE <-.
  by apply/measurable_funTS/measurableT_comp => //; exact: measurable_int (fi n).
have r0 w : (0 <= r w)%R by exact: fine_ge0.
exists r; split => // A mA; have mAE n : measurable (A `&` E n) by exact: measurableI.
have tAE : trivIset setT (fun n => A `&` E n) by exact/trivIset_setIl/trivIset_seqDU.
rewrite -(setIT A) cover setI_bigcupr measure_semi_bigcup//; last exact: bigcupT_measurable.
rewrite ge0_integral_bigcup//; [|exact: measurable_EFin_on|by move=> w _; exact: r0].
apply: eq_eseriesr => n _; have := fE n _ (mAE n); rewrite /= /mfrestr /mrestr -setIA setIid => ->.
by apply: eq_integral => w /set_mem[_ /kE <-]; rewrite fineK.
Qed.

(* The real function behind xdensity. *)
Definition density nu mu : T -> R := xget (fun=> 0%R) (is_density nu mu).
Lemma xdensityE nu mu w : xdensity nu mu w = fin (density nu mu w).
Proof. by []. Qed.
Lemma measurable_density nu mu : measurable_fun setT (density nu mu).
Proof. by rewrite /density; case: xgetP => // r _ []. Qed.
Lemma density_ge0 nu mu w : (0 <= density nu mu w)%R.
Proof. by rewrite /density; case: xgetP => // r _ []. Qed.
Lemma densityP nu mu : xabsolutely_continuous nu mu -> is_density nu mu (density nu mu).
Proof. by move=> /density_exists/(xgetPex (fun=> 0%R)). Qed.

(* Any density is the chosen one, and positive, almost everywhere for the upper measure. *)
Lemma densityE nu mu r : is_density nu mu r -> {ae nu, forall w, density nu mu w = r w /\ (0 < r w)%R}.
Proof.
move=> dens; apply/(density_ae dens).
by apply: filterS (density_unique (densityP (density_continuous dens)) dens).
Qed.

Section Weighted.
Variables (mu : meas R T) (r : T -> R).
Hypotheses (mr : measurable_fun setT r) (r0 : forall w, (0 <= r w)%R).
Let m A := \int[mu]_(w in A) (r w)%:E.
Let m0 : m set0 = 0. Proof. exact: integral_set0. Qed.
Let m_ge0 A : 0 <= m A. Proof. by apply: integral_ge0 => w _; exact: r0. Qed.
Let m_additive : semi_sigma_additive m.
Proof. by apply: semi_sigma_additive_nng_induced => //; exact: measurable_EFin_on. Qed.

Lemma weighted_density : is_density (xwith_density mu (fun w => fin (r w))) mu r.
Proof.
pose M : {measure set T -> \bar R} := HB.pack m (isMeasure.Build _ _ _ m m0 m_ge0 m_additive).
split => //; apply: (@measure_withE _ _ _ M).
have /sigma_finiteP[F [cover up /all_and2[mF finF]]] := mass_sigma_finite mu.
exists (fun n => F n `&` [set w | (r w <= n%:R)%R]) => [|n].
  apply/seteqP; split => // w; rewrite {1}cover => -[n _ Fw].
  exists (maxn n (Num.bound (r w))) => //; split.
    by move/subsetPset: (up _ _ (leq_maxl n (Num.bound (r w)))); apply.
  by rewrite /= (le_trans (ltW (archi_boundP (r0 w))))// ler_nat leq_maxr.
set G := _ `&` _; have mG : measurable G by apply: measurableI => //; exact: measurable_sublevel.
split => //; apply: (@le_lt_trans _ _ (\int[mu]_(w in G) n%:R%:E)).
  by apply: ge0_le_integral => // [w _||w []//]; [exact: r0|exact: measurable_EFin_on].
rewrite integral_cst// lte_mul_pinfty//; apply: le_lt_trans (finF n).
by apply: le_measure; rewrite ?inE// => w [].
Qed.
End Weighted.

Lemma density_integral_on (nu mu : {measure set T -> \bar R}) r (f : T -> \bar R) A : is_density nu mu r ->
  measurable A -> measurable_fun setT f -> (forall w, 0 <= f w) ->
  \int[nu]_(w in A) f w = \int[mu]_(w in A) (f w * (r w)%:E).
Proof.
move=> dens mA mf f0; rewrite integral_mkcond [RHS]integral_mkcond (density_integral dens).
- by apply: eq_integral => w _; rewrite !patchE; case: ifP; rewrite ?mul0e.
- exact/(measurable_restrictT _ mA)/measurable_funTS.
- exact: erestrict_ge0.
Qed.
End Density.
