(* Differentiation under the integral sign. *)
From Pbsym Require Import Statements Basics Derivatives.
From mathcomp Require Import ftc.
Set Implicit Arguments. Unset Strict Implicit.

Lemma bounded_derivative {R : realType} (f : R -> R) (x s c : R) :
  (forall u, `|u - x| < s -> derivable f u 1 /\ `|derive1 f u| <= c) ->
  forall u, `|u - x| < s -> `|f u - f x| <= c * `|u - x|.
Proof.
move=> df u ux; have xx : `|x - x| < s by rewrite subrr normr0 (le_lt_trans _ ux).
suff step a b : a < b -> `|a - x| < s -> `|b - x| < s -> `|f b - f a| <= c * `|b - a|.
  have [lt|lt|->] := ltgtP x u; [exact: step|rewrite distrC (distrC u); exact: step|by rewrite !subrr normr0 mulr0].
move=> ab ax bx; have inside v : a <= v <= b -> `|v - x| < s.
  move: ax bx; rewrite !ltr_distl => /andP[xa _] /andP[_ bx] /andP[av vb].
  by rewrite (lt_le_trans xa av) (le_lt_trans vb bx).
have [v /inside/df[/derivableP + _]|v /andP[av vb] ->] := @mean_value R f (derive1 f) a b ab; first by rewrite derive1E.
by rewrite normrM ler_wpM2r//; apply: (df _ _).2; rewrite inside// !ltW.
Qed.

Section Dominated.
Context {R : realType} {d} {T : measurableType d} (mu : meas R T) (B : set T).
Hypothesis mB : measurable B.

Lemma xintegral_conull (F : T -> ext R) (k : T -> R) : mu (~` B) = 0%E -> mu.-integrable B (EFin \o k) ->
  (forall w, B w -> F w = fin (k w)) -> xintegral mu F = fin (\int[mu]_(w in B) k w).
Proof.
move=> null i Fk; rewrite /Rintegral fineK; last exact: integral_fune_fin_num.
rewrite integral_mkcond -xintegral_integrable; last exact/(integrable_mkcond _ mB).
apply: xintegral_ae; exists (~` B); split => // [|w + Bw]; first exact: measurableC.
by apply; rewrite /= patchE mem_set// Fk.
Qed.

Variables (f : R -> T -> R) (g : T -> R) (x s : R).
Hypotheses (mf : forall u, measurable_fun B (f u)) (ix : mu.-integrable B (EFin \o f x)).
Hypotheses (s0 : 0 < s) (ig : mu.-integrable B (EFin \o g)).
Hypothesis df : forall w, B w -> forall u, `|u - x| < s -> derivable (f ^~ w) u 1 /\ `|derive1 (f ^~ w) u| <= `|g w|.

Lemma dominated_integrable u : `|u - x| < s -> mu.-integrable B (EFin \o f u).
Proof.
move=> ux; have : mu.-integrable B (EFin \o (f u \- f x)).
  apply: le_integrable (integrableZl mB (u - x) ig) => //; first exact/measurable_EFinP/measurable_funB.
  by move=> w Bw; rewrite /= lee_fin normrM mulrC; exact: (bounded_derivative (df Bw)).
by move=> /(integrableD mB)/(_ ix); apply: eq_integrable => // w _; rewrite /= -EFinD subrK.
Qed.

(* The derivative is the limit of a sequence of difference quotients. *)
Lemma dominated_derivative : mu.-integrable B (fun w => (derive1 (f ^~ w) x)%:E).
Proof.
have xx : `|x - x| < s by rewrite subrr normr0.
apply: le_integrable ig => // [|w /df/(_ _ xx)[]//]; apply/measurable_EFinP.
apply: (@measurable_fun_cvg _ _ _ _ (fun n w => (harmonic n)^-1 * (f (harmonic n + x) w - f x w))) => [n|w Bw].
  by apply: measurable_funM => //; exact: measurable_funB.
have [+ _] := df Bw xx; rewrite derive1E => /cvgr_dnbhsP/(_ harmonic).
under [X in (_ -> X @ _ --> _) -> _]eq_fun do rewrite /= scaler1.
by apply; split => [n|]; [rewrite gt_eqF// harmonic_gt0|exact: cvg_harmonic].
Qed.

Lemma dominated_is_derive :
  is_derive x 1 (fun u => \int[mu]_(w in B) f u w) (\int[mu]_(w in B) derive1 (f ^~ w) x).
Proof.
have I u : `]x - s, x + s[%classic u = (`|u - x| < s) by rewrite /= in_itv ltr_distl.
have Ix : `]x - s, x + s[%classic x by rewrite I subrr normr0.
have H1 u : `]x - s, x + s[%classic u -> mu.-integrable B (EFin \o f u) by rewrite I; exact: dominated_integrable.
have H2 u w : `]x - s, x + s[%classic u -> B w -> derivable (f ^~ w) u 1 by rewrite I => + /df => /[swap] /[apply] -[].
have H3 u w : `]x - s, x + s[%classic u -> B w -> `|partial1of2 f w u| <= `|g w|.
  by rewrite I => ux /df/(_ _ ux)[].
have g0 w : 0 <= `|g w| by [].
apply: DeriveDef; first exact: (derivable_under_integral mB Ix H1 H2 g0 (integrable_abse ig) H3).
by rewrite -derive1E; exact: (differentiation_under_integral mB Ix H1 H2 g0 (integrable_abse ig) H3).
Qed.
End Dominated.

(* Away from one null set everything is real, and the library's theorem applies. *)
Theorem axiom_differentiation_under_integral : Axiom_differentiation_under_integral.
Proof.
move=> R d T s f mu x g; rewrite xlt_fin => s0 mf /xintegral_finite[p [_ ip fp _]] dom /xintegral_finite[c [_ ic gc _]].
pose F u w := real (f (fin u) w).
have [N [mN N0 /subsetCl]] : {ae mu, forall w, F x w = p w /\ forall u, `|u - x| < s ->
    [/\ f (fin u) w = fin (F u w), derivable (F ^~ w) u 1, `|derive1 (F ^~ w) u| <= `|c w| &
        xderivative (fun v => f (fin v) w) (fin u) = fin (derive1 (F ^~ w) u)]}.
  apply: filterS3 fp gc dom => w fp -> dom; split => [|u /dom]; first by rewrite /F fp.
  rewrite /xderivative /xite; case: pselect => // -[near ?] le.
  by split => //; [exact: (xfiniteE (nbhs_singleton near))|apply: le_trans (ler_norm _)].
move=> good; have mB := measurableC mN; rewrite -[N]setCK in N0.
have mF u : measurable_fun (~` N) (F u) by exact/measurable_funTS/xmeasurable_real.
have ix : mu.-integrable (~` N) (EFin \o F x).
  by apply: eq_integrable (integrableS _ mB _ ip) => // w /set_mem/good[/= ->].
have iB : mu.-integrable (~` N) (EFin \o c) by exact: integrableS ic.
have dF w : (~` N) w -> forall u, `|u - x| < s -> derivable (F ^~ w) u 1 /\ `|derive1 (F ^~ w) u| <= `|c w|.
  by move=> /good[_ all] u /all[].
rewrite (xintegral_conull mB N0 (dominated_derivative mB mF s0 iB dF)); last first.
  by move=> w /good[_ /(_ x)[]//]; rewrite subrr normr0.
apply: xderivativeE (dominated_is_derive mB mF ix s0 iB dF); exists s => // u /=; rewrite distrC => ux.
by apply: (xintegral_conull mB N0 (dominated_integrable mB mF ix iB dF ux)) => w /good[_ /(_ _ ux)[]].
Qed.
