(* Conditional expectations: they exist by the Radon-Nikodym theorem, and are unique almost everywhere. *)
From Pbsym Require Import Statements Basics Integration RadonNikodym.
Set Implicit Arguments. Unset Strict Implicit.

Theorem axiom_measurable_conditional : Axiom_measurable_conditional.
Proof. by move=> R d T e U P f X _; apply: xmeasurable_fin; case: xgetP => // h _ []. Qed.

Section Real.
Context {R : realType} {d} {T : measurableType d} (mu : meas R T).
Implicit Types (f g : T -> R).

Lemma finite_integrable f :
  measurable_fun setT f -> xfinite (xintegral mu (fun w => fin (f w))) <-> mu.-integrable setT (EFin \o f).
Proof.
move=> mf; split=> [/xintegral_finite[g [mg /integrableP[_ ig] fg _]]|i]; last first.
  by rewrite (xintegral_integrable i) -(fineK (integral_fune_fin_num _ i)).
apply/integrableP; split; first exact/measurable_EFinP.
rewrite (ae_eq_integral (fun w => `|(g w)%:E|%E))//; last by apply: filterS fg => w [/= ->].
all: by apply/measurable_EFinP; exact: measurableT_comp.
Qed.

Lemma xintegral_on f (A : set T) : measurable A -> mu.-integrable setT (EFin \o f) ->
  xintegral mu (fun w => xite (A w) (fin (f w)) (fin 0)) = Def (\int[mu]_(w in A) (f w)%:E)%E.
Proof.
move=> mA i; rewrite integral_mkcond -xintegral_integrable; last exact/(integrable_mkcond _ mA)/(integrableS _ _ _ i).
by apply: eq_xintegral => w; rewrite xiteE patchE /in_mem /= /in_set; case: ifP.
Qed.

Lemma density_xintegral (nu : meas R T) r f : is_density nu mu r -> measurable_fun setT f ->
  xintegral nu (fun w => fin (f w)) = xintegral mu (fun w => fin (f w * r w)).
Proof.
move=> dens mf; have [mr _ _] := dens; have mF := measurable_EFin_on (A := setT) mf.
rewrite !xintegral_Def//; last exact/measurable_EFinP/measurable_funM.
by have [-> ->] := density_integral_parts dens mF.
Qed.
End Real.

Section Conditioning.
Context {R : realType} {d e} {T : measurableType d} {U : measurableType e} (P : meas R T) (X : T -> U).
Hypotheses (P1 : xis_probability P) (mX : xmeasurable X).
Implicit Types (f : T -> R) (h k : U -> R).
Let lawE := image_lawE P1 mX.
Let E f := xintegral P (fun w => fin (f w)).

(* The conditional expectation is the density of the law of X, weighted by f, against the law of X. *)
Lemma nonnegative_conditional f : P.-integrable setT (EFin \o f) -> (forall w, 0 <= f w) ->
  exists2 h, measurable_fun setT h &
    forall k, measurable_fun setT k -> E (fun w => k (X w) * h (X w)) = E (fun w => k (X w) * f w).
Proof.
move=> i f0; have /measurable_EFinP mf := measurable_int _ i.
move: (xwith_density P _) (weighted_density P mf f0) => W dW.
have [nu nuE] : exists nu : meas R U, forall B, measurable B -> nu B = W (X @^-1` B).
  apply: (@meas_exists _ _ _ (pushforward W mX)); exists (fun=> setT) => [|_]; first by rewrite bigcup_const.
  by split => //=; case: dW => _ _; rewrite /pushforward preimage_setT => -> //; exact: integral_fune_lt_pinfty.
have /density_exists[h dh] : xabsolutely_continuous nu (image_law P X).
  by move=> B mB; rewrite lawE// nuE//; apply: (density_continuous dW); exact: xmeasurable_preimage.
have [mh _ _] := dh; exists h => // k mk; rewrite /E -(density_xintegral dW); last exact: measurableT_comp.
rewrite -(xintegral_change mX nuE (xmeasurable_fin mk)) (density_xintegral dh)//.
by rewrite (xintegral_change mX lawE)//; exact/xmeasurable_fin/measurable_funM.
Qed.

(* Write f as (|f| + f) - |f|. *)
Lemma conditional_exists f : P.-integrable setT (EFin \o f) -> exists2 h, measurable_fun setT h &
  forall k, measurable_fun setT k -> xfinite (E (fun w => k (X w) * f w)) ->
    E (fun w => k (X w) * h (X w)) = E (fun w => k (X w) * f w).
Proof.
move=> i; have /measurable_EFinP mf := measurable_int _ i.
have [|//|n mn nE] := @nonnegative_conditional (fun w => `|f w|); first exact: (integrable_abse i).
have [||p mp pE] := @nonnegative_conditional (fun w => `|f w| + f w).
- exact: (integrableD _ (integrable_abse i) i).
- by move=> w; rewrite -lerBlDr sub0r -normrN ler_norm.
exists (p \- n) => [|k mk]; first exact: measurable_funB.
have mkX : measurable_fun setT (fun w => k (X w)) by exact: measurableT_comp.
move=> /(finite_integrable _ (measurable_funM mkX mf)) ik.
have mN : measurable_fun setT (fun w => - k (X w) * `|f w|) by apply: measurable_funM; exact: measurableT_comp.
have mk' : measurable_fun setT (fun z => - k z) by exact: measurableT_comp.
have finN : xfinite (E (fun w => - k (X w) * `|f w|)).
  apply/finite_integrable => //; apply: le_integrable ik => //; first exact/measurable_EFinP.
  by move=> w _ /=; rewrite !normrM normrN normr_id.
transitivity (xadd (E (fun w => k (X w) * p (X w))) (E (fun w => - k (X w) * n (X w)))).
  by rewrite -xintegral_add; [apply: eq_xintegral => w /=; rewrite mulrBr mulNr|rewrite -/(E _) (nE _ mk')].
by rewrite pE// (nE _ mk') -xintegral_add//; apply: eq_xintegral => w /=; rewrite mulrDr mulNr addrAC subrr add0r.
Qed.

(* Functions of X with the same integral over each event of X agree almost everywhere. *)
Lemma conditional_unique h k : measurable_fun setT h -> measurable_fun setT k -> xfinite (E (h \o X)) ->
  (forall B, measurable B -> xintegral P (fun w => xite (B (X w)) (fin (k (X w))) (fin 0)) =
                             xintegral P (fun w => xite (B (X w)) (fin (h (X w))) (fin 0))) ->
  {ae P, forall w, k (X w) = h (X w)}.
Proof.
move=> mh mk fh agree; have move_to := xintegral_change mX lawE.
have fk : xfinite (E (k \o X)).
  have := agree _ measurableT; under eq_xintegral do rewrite xiteT//.
  by rewrite /E => ->; under eq_xintegral do rewrite xiteT//.
have int g : measurable_fun setT g -> xfinite (E (g \o X)) -> (image_law P X).-integrable setT (EFin \o g).
  by move=> mg fg; apply/finite_integrable => //; rewrite move_to//; exact: xmeasurable_fin.
have [N [mN N0 sub]] : ae_eq (image_law P X) setT (EFin \o k) (EFin \o h).
  apply: integral_ae_eq => // [||B _ mB]; [exact: int|exact/measurable_EFinP|].
  have := agree _ mB; rewrite -(move_to (fun z => xite (B z) (fin (k z)) (fin 0))).
    rewrite -(move_to (fun z => xite (B z) (fin (h z)) (fin 0))); first by rewrite !xintegral_on ?int// => -[].
  1,2: by apply: xmeasurable_ite => //; exact: xmeasurable_fin.
exists (X @^-1` N); split; [exact: xmeasurable_preimage|by rewrite -lawE|].
by move=> w differ; apply: sub => /(_ I)[].
Qed.
End Conditioning.

Theorem axiom_conditional_integral : Axiom_conditional_integral.
Proof.
move=> R d T e U X g P f fg P1 mX /xmeasurable_real mg /xintegral_finite[p [mp ip fp _]].
have [h mh hE] := conditional_exists P1 mX ip.
have on B : measurable B -> xintegral P (fun w => xite (B (X w)) (fin (h (X w))) (fin 0)) =
                            xintegral P (fun w => xite (B (X w)) (f w) (fin 0)).
  move=> mB; have mXB := xmeasurable_preimage mX mB.
  have ind (q : T -> R) : xintegral P (fun w => fin (\1_B (X w) * q w)) =
                          xintegral P (fun w => xite (B (X w)) (fin (q w)) (fin 0)).
    by apply: eq_xintegral => w; rewrite xiteE indicE /in_mem /= /in_set; case: ifP; rewrite ?mul1r ?mul0r.
  rewrite -ind hE ?ind//; first by apply: xintegral_ae; apply: filterS fp => w ->.
  by rewrite (xintegral_on mXB ip) -(fineK (integral_fune_fin_num mXB (integrableS _ _ _ ip))).
rewrite /xconditional; case: xgetP => [k _ [mk kE]|/(_ h)[]//].
have /(conditional_unique P1 mX mh mk) unique : xfinite (xintegral P (fun w => fin (h (X w)))).
  have := on _ measurableT; under eq_xintegral do rewrite xiteT//.
  under [X in _ = X]eq_xintegral do rewrite xiteT//.
  by move=> ->; rewrite (xintegral_ae fp); exact/finite_integrable.
rewrite (@xintegral_ae _ _ _ P (fun w => xmul _ (f w)) (fun w => fin (real (g (X w)) * p w))); last first.
  by apply: filterS fp => w ->; rewrite {1}(xfiniteE (fg (X w))).
move=> /(hE _ mg) <-; apply: xintegral_ae; apply: filterS (unique _) => [w ->|B mB]; last by rewrite on// kE.
by rewrite {1}(xfiniteE (fg (X w))).
Qed.
