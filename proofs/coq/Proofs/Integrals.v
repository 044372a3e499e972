(* Null sets, the rules of the integral, monotone convergence, Tonelli's theorem and integrals against a law. *)
From Pbsym Require Import Statements Basics Integration.

Theorem axiom_everywhere : Axiom_everywhere.
Proof. by move=> R d T A mu h; exact: aeW. Qed.

Theorem axiom_almost_consequence : Axiom_almost_consequence.
Proof. by move=> R d T mu A B; rewrite /xalmost_everywhere; apply: filterS2 => w a; apply. Qed.

Theorem axiom_total_mass : Axiom_total_mass.
Proof. by move=> R d T mu; rewrite xintegral_cst mul1e => -[]. Qed.

Theorem axiom_expectation_constant : Axiom_expectation_constant.
Proof. by move=> R d T P a; exact: xexpectation_cst. Qed.

Theorem axiom_integral_zero : Axiom_integral_zero.
Proof. by move=> R d T mu; exact: xintegral0. Qed.

Theorem axiom_integral_congruence : Axiom_integral_congruence.
Proof. by move=> R d T mu f g; exact: xintegral_ae. Qed.

Theorem axiom_integral_add : Axiom_integral_add.
Proof. by move=> R d T mu g f; exact: xintegral_add. Qed.

Theorem axiom_integral_scale : Axiom_integral_scale.
Proof.
by move=> R d T mu f x ok; apply: xintegral_scale; case: ok => [|x0]; [left|right; apply: contra_not_neq x0 => ->].
Qed.

Theorem axiom_integral_nonnegative : Axiom_integral_nonnegative.
Proof. by move=> R d T f mu mf f0; rewrite (xintegral_nonnegative mf f0); exact: integral_funepos_ge0. Qed.

Theorem axiom_integral_monotone : Axiom_integral_monotone.
Proof.
move=> R d T mu f g fg; case F: xintegral => // _; case G: xintegral => // _.
exact: xintegral_le fg F G.
Qed.

Theorem axiom_integral_vanishes : Axiom_integral_vanishes.
Proof.
move=> R d T mu f; rewrite /xalmost_everywhere => f0 /xintegral_version[g [mg fg _] g0].
have /(ae_eq_integral_abs mu measurableT mg) : (\int[mu]_w `|g w| = 0)%E.
  rewrite [RHS]g0; apply: ae_eq_integral => //; first exact: measurableT_comp.
  by apply: filterS2 f0 fg => w + e _; rewrite e => /gee0_abs.
by apply: filterS2 fg => w -> ->.
Qed.

Theorem axiom_integrable_finite : Axiom_integrable_finite.
Proof. by move=> R d T mu f /xintegral_finite[g [_ _ + _]]; rewrite /xalmost_everywhere; apply: filterS => w ->. Qed.

Lemma integrable_xfinite {R : realType} {d} {T : measurableType d} (mu : meas R T) f g :
  {ae mu, forall w, f w = Def (g w)} -> mu.-integrable setT g -> xfinite (xintegral mu f).
Proof.
by move=> /xintegral_ae -> ig; rewrite xintegral_integrable// -(fineK (integral_fune_fin_num measurableT ig)).
Qed.

Theorem axiom_integrable_absolute : Axiom_integrable_absolute.
Proof.
move=> R d T mu f /xintegral_finite[g [_ ig fg _]].
by apply: integrable_xfinite (integrable_abse ig); apply: filterS fg => w ->.
Qed.

Theorem axiom_dominated : Axiom_dominated.
Proof.
move=> R d T f mu g /xmeasurable_value mf; rewrite /xalmost_everywhere => le /xintegral_finite[r [_ ir gr _]].
apply: (@integrable_xfinite _ _ _ _ _ (fun w => value (f w))); first by apply: filterS le => w; case: (f w).
case/integrableP: ir => mr lt; apply/integrableP; split => //; apply: le_lt_trans lt.
apply: ae_ge0_le_integral => //; do ?exact: measurableT_comp.
by apply: filterS2 le gr => w + e _; rewrite e; case: (f w) => // a /le_trans; apply; exact: lee_abs.
Qed.

Lemma xsupremum_naturals {R : realType} (F : int -> ext R) (u : nat -> \bar R) :
  (forall n : nat, F n = Def (u n)) -> nondecreasing_seq u ->
  xsupremum (fun k : int => xle (fin (0 : R)) (fin k%:~R)) F = Def (limn u).
Proof.
move=> Fu up; rewrite (cvg_lim _ (ereal_nondecreasing_cvgn up))// /xsupremum xiteT; last first.
  by move=> k; rewrite xle_fin ler0z; case: k => // n; rewrite Fu.
congr (Def (ereal_sup _)); apply/seteqP; split => _ [k + <-].
  by rewrite xle_fin ler0z; case: k => // n _; exists n; rewrite ?Fu.
by exists (Posz k); rewrite ?Fu// xle_fin ler0z.
Qed.

Theorem axiom_monotone_convergence : Axiom_monotone_convergence.
Proof.
move=> R d T X mu mX up; pose g (n : nat) w := value (X (fin n%:R) w).
have pos (n : nat) : xle (fin (0 : R)) (fin n%:~R) by rewrite xle_fin ler0z.
have Xg (n : nat) w : X (fin n%:~R) w = Def (g n w) by have [+ _] := up n w (pos n); rewrite /g; case: (X _ w).
have g0 n w : (0 <= g n w)%E by have [+ _] := up n w (pos n); rewrite Xg.
have mg n : measurable_fun setT (g n) by exact/xmeasurable_value/(mX n).
have ug w : nondecreasing_seq (g ^~ w).
  by apply/nondecreasing_seqP => n; have [_] := up n w (pos n); rewrite /= natr1 (Xg n.+1) Xg.
under eq_xintegral => w do rewrite (xsupremum_naturals _ _ (Xg ^~ w) (ug w)).
rewrite (xsupremum_naturals _ (fun n => \int[mu]_w g n w)%E); first last.
- by move=> m n mn; apply: ge0_le_integral => // w _; exact: ug.
- by move=> n; rewrite -xintegral_ge0//; exact: eq_xintegral.
rewrite xintegral_ge0 ?monotone_convergence// => [|w].
  by apply: (emeasurable_fun_cvg g) => // w _; exact: ereal_nondecreasing_is_cvgn.
by apply: lime_ge; [exact: ereal_nondecreasing_is_cvgn|exact: nearW].
Qed.

Theorem axiom_measure_equality : Axiom_measure_equality.
Proof.
move=> R d T mu nu agree; apply: meas_ext => A mA.
by have /xmeasurable_Prop/agree := mA; rewrite !xintegral_indicator// => -[].
Qed.

Theorem axiom_tonelli : Axiom_tonelli.
Proof.
move=> R dT T dU U f mu nu /xmeasurable_value + f0; set g := (fun p => _) => mg.
have fg w z : f w z = Def (g (w, z)) by rewrite /g /=; case: (f w z) (f0 w z).
have g0 p : (0 <= g p)%E by case: p => w z; move: (f0 w z); rewrite fg.
have over_z w : xintegral nu (fun z => f w z) = Def (\int[nu]_z g (w, z))%E.
  by rewrite -xintegral_ge0//; [exact: eq_xintegral|exact: measurableT_comp mg _].
have over_w z : xintegral mu (fun w => f w z) = Def (\int[mu]_w g (w, z))%E.
  by rewrite -xintegral_ge0//; [exact: eq_xintegral|exact: measurableT_comp mg _].
rewrite (funext over_z) (funext over_w) !xintegral_ge0; do ?by move=> *; exact: integral_ge0.
- by congr Def; exact: fubini_tonelli.
- exact: measurable_fun_fubini_tonelli_G.
- exact: measurable_fun_fubini_tonelli_F.
Qed.

Theorem axiom_image_integral : Axiom_image_integral.
Proof. by move=> R dT T dU U X g P P1 mX mg; exact: (xintegral_change mX (image_lawE P1 mX) mg). Qed.

Theorem axiom_law_integral : Axiom_law_integral.
Proof.
move=> R d T f phi P P1 /xmeasurable_real mf finite mphi.
by rewrite (xintegral_change mf (image_lawE P1 mf) mphi); apply: eq_xintegral => w; rewrite -xfiniteE.
Qed.
