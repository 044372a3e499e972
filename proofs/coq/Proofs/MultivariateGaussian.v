(* The Gaussian integral of a quadratic in any dimension, by completing the square in one entry at a time. *)
From Pbsym Require Import Statements Basics Integration Vectors Matrices IntegralTables Gamma.
From mathcomp Require Import ring lra.
Set Implicit Arguments. Unset Strict Implicit.

(** * One dimension *)

Section Line.
Context {R : realType}.

Lemma area_half_gauss (a : R) : 0 < a ->
  area (fun u => ramp a u * expR (- u ^+ 2)) = fin (2^-1 * gamma_derivative 0 (a / 2)).
Proof.
move=> a0; rewrite (@area_log _ _ (fun t => expR (a * t - expR t ^+ 2))) => [|u /ramp_le0 ->|t]; [|exact: mul0r|].
  apply: (@area_change _ _ _ 2^-1 2 0 _ (@area_weight _ 0 (a / 2) _)) => [||t]; [lra|by []|].
  by rewrite ger0_norm// mulVf// /weight !mul1r addr0 mulrA divfK// expRM_natl.
by rewrite ramp_exp -!expRD; congr expR; ring.
Qed.

Lemma gamma_half : gamma_derivative 0 (1 / 2) = Num.sqrt pi :> R.
Proof.
have := area_half_gauss ltr01.
rewrite (_ : (fun u => _) = fun u : R => if u \in `]0, +oo[ then expR (- u ^+ 2) else 0); last first.
  by apply/funext => u; rewrite in_itv /= andbT /ramp subrr powRr0; case: ifP; rewrite ?mul1r ?mul0r.
rewrite area_on; [|by measurable_form|by nonnegative].
rewrite integral_itv_obnd_cbnd ?gauss_integral.integral0y_gauss => [[]|]; first lra.
by apply: measurable_funTS; measurable_form.
Qed.

Lemma area_gauss_quadratic (p q r : R) :
  area (fun u => (p + q * u + r * u ^+ 2) * expR (- u ^+ 2)) = fin ((p + r / 2) * Num.sqrt pi).
Proof.
have mirror (f : R -> R) A : area f = fin A -> area (fun u => f (- u)) = fin (1 * A).
  by move=> fA; apply: (@area_change _ _ _ 1 (-1) 0 _ fA) => [|u]; rewrite ?oppr_eq0// normrN1 !mul1r mulN1r addr0.
have [two three] := (area_half_gauss (ltr0Sn R 1), area_half_gauss (ltr0Sn R 2)).
have odd := area_linear (k := -1) two (mirror _ _ two) (frefl _).
have even := area_linear (k := 1) three (mirror _ _ three) (frefl _).
have low := area_linear (k := q) (area_linear (k := p - 1) area_gauss area_gauss (frefl _)) odd (frefl _).
rewrite (area_linear (k := r) low even) => [|u].
  rewrite (_ : 3 / 2 = 1 / 2 + 1); last lra.
  by rewrite gamma_recurrence ?gamma_half; [congr (fin _); field|lra].
rewrite /ramp sqrrN oppr_gt0 -[3 - 1](natrB _ (isT : 1 <= 3)%N) -[2 - 1](natrB _ (isT : 1 <= 2)%N).
by case: ltgtP => [u0|u0|<-]; rewrite ?powR_mulrn ?subSS ?subn0 ?oppr_ge0 ?ltW//; ring.
Qed.

Lemma area_normal (s m k b t : R) : 0 < s ->
  area (fun x => (k + (b + t * (x - m)) ^+ 2) * expR (- ((x - m) ^+ 2 / s) / 2)) =
  fin ((k + b ^+ 2 + t ^+ 2 * s) * Num.sqrt (2 * pi * s)).
Proof.
move=> s0; have [r r0 ->] : exists2 r, 0 < r & s = r ^+ 2 / 2.
  by exists (Num.sqrt (2 * s)); rewrite ?sqrtr_gt0 ?sqr_sqrtr; lra.
have rn := lt0r_neq0 r0; rewrite (_ : 2 * pi * _ = pi * r ^+ 2); last by field.
rewrite sqrtrM ?pi_ge0// sqrtr_sqr gtr0_norm//.
rewrite (@area_change _ _ _ r r^-1 (- m / r) _ (area_gauss_quadratic (k + b ^+ 2) (2 * b * t * r) ((t * r) ^+ 2))).
- by congr (fin _); ring.
- exact: invr_neq0.
- by move=> x; rewrite gtr0_norm ?invr_gt0// mulfV// mul1r; congr (_ * expR _); field.
Qed.
End Line.

(** * Splitting off the first entry of a quadratic form *)

Section Forms.
Context {R : realType}.
Definition inner n (u v : 'cV[R]_n) := \sum_i u i 0 * v i 0.
Definition definite n (S : 'M[R]_n) := S^T = S /\ forall v, v != 0 -> 0 < quadratic S v.

Lemma innerE n (u v : 'cV_n) : u^T *m v = (inner u v)%:M.
Proof. by rewrite [LHS]mx11_scalar mxE; under eq_bigr do rewrite mxE. Qed.
Lemma quadraticE n (S : 'M_n) v : quadratic S v = inner v (S *m v).
Proof. by rewrite /quadratic innerE mxtrace_scalar. Qed.
Lemma innerC n (u v : 'cV_n) : inner u v = inner v u.
Proof. by apply: eq_bigr => i _; rewrite mulrC. Qed.
Lemma innerD n (u v w : 'cV_n) t : inner u (v + t *: w) = inner u v + t * inner u w.
Proof. by rewrite /inner mulr_sumr -big_split; apply: eq_bigr => i _; rewrite !mxE /=; ring. Qed.
Lemma inner_prepend n x y (u v : 'cV_n) : inner (prepend x u) (prepend y v) = x * y + inner u v.
Proof. by rewrite /inner big_ord_recl !prepend0; congr (_ + _); apply: eq_bigr => i _; rewrite !prependS. Qed.
Lemma prependB n (x y : R) (u v : 'cV_n) : prepend x u - prepend y v = prepend (x - y) (u - v).
Proof. by rewrite /prepend (@opp_col_mx _ 1) (@add_col_mx _ 1) raddfB. Qed.
Lemma definite_unit n (S : 'M_n) : definite S -> S \in unitmx.
Proof. by move=> [_ /definite_det/lt0r_neq0]; rewrite unitmxE unitfE. Qed.

(* s is the first variance, l the slope of the other entries on the first, and T what is left of their covariance. *)
Lemma definite_split n (S : 'M_n.+1) : definite S -> exists s l (T : 'M_n), [/\ 0 < s, definite T, \det S = s * \det T,
  forall x w, quadratic S (prepend x w) = (x + inner w l) ^+ 2 * s + quadratic T w &
  forall x w, quadratic (invmx S) (prepend x w) = x ^+ 2 / s + quadratic (invmx T) (w - x *: l)].
Proof.
move=> /[dup] /definite_unit US [sym pos]; pose s := S 0 0; have s0 : 0 < s.
  by rewrite /s -quadratic_unit; apply: pos; apply/eqP => /matrixP/(_ 0 0)/eqP; rewrite !mxE !eqxx oner_eq0.
have sn := lt0r_neq0 s0.
have [l [T [symT SE]]] : exists l T, T^T = T /\ S = block_mx (s%:M : 'M_1) (s *: l^T) (s *: l) (T + s *: (l *m l^T)).
  pose l := s^-1 *: @dlsubmx _ 1 n 1 n S; exists l, (@drsubmx _ 1 n 1 n S - s *: (l *m l^T)); split.
    by rewrite linearB linearZ /= trmx_mul trmxK trmx_drsub sym.
  rewrite subrK -linearZ /= scalerKV// trmx_dlsub sym -[LHS](@submxK _ 1 n 1 n).
  by congr (@block_mx _ 1 n 1 n); rewrite [LHS]mx11_scalar !mxE lshift0.
clearbody s; have act x w : S *m prepend x w = prepend ((x + inner w l) * s) (T *m w + ((x + inner w l) * s) *: l).
  rewrite SE (@mul_block_col _ 1 n 1 n) mulmxDl -!scalemxAl -mulmxA innerE innerC !mul_mx_scalar.
  by congr (@col_mx _ 1 n 1); move: (T *m w) => z; apply/matrixP => i j; rewrite !mxE; ring.
have form x w : quadratic S (prepend x w) = (x + inner w l) ^+ 2 * s + quadratic T w.
  by rewrite !quadraticE act inner_prepend innerD; ring.
have dT : definite T.
  split => // w w0; have := pos (prepend (- inner w l) w); rewrite form addNr expr0n mul0r add0r; apply.
  by rewrite (@col_mx_eq0 _ 1) negb_and w0 orbT.
exists s, l, T; split => // [|x w].
  have -> : S = block_mx (1%:M : 'M_1) 0 l 1%:M *m block_mx s%:M (s *: l^T) 0 T.
    by rewrite mulmx_block !mul1mx !mul0mx !addr0 mul_mx_scalar -scalemxAr addrC.
  by rewrite (@det_mulmx _ (1 + n)) det_lblock det_ublock !det1 det_scalar1 !mul1r.
pose z := invmx T *m (w - x *: l); have Tz : T *m z = w - x *: l by rewrite mulKVmx// definite_unit.
have inverse k (A : 'M[R]_k) v : A \in unitmx -> quadratic (invmx A) (A *m v) = quadratic A v.
  by move=> UA; rewrite !quadraticE mulKmx// innerC.
have <- : S *m prepend (x / s - inner z l) z = prepend x w by rewrite act subrK divfK// Tz subrK.
by rewrite -Tz !inverse ?(definite_unit dT)// form; field.
Qed.
End Forms.

(** * The integral *)

Section Linear.
Context {R : realType} {d} {T : measurableType d} (mu : meas R T).
Definition integrates (f : T -> R) (a : R) := xintegral mu (fun w => fin (f w)) = fin a.
Lemma integrates_linear f g h k l a b c : integrates g a -> integrates h b ->
  (forall w, f w = k * g w + l * h w) -> c = k * a + l * b -> integrates f c.
Proof.
move=> ga hb /funext -> ->; rewrite /integrates -[RHS]/(xadd (xmul (fin k) (fin a)) (xmul (fin l) (fin b))) -ga -hb.
by rewrite -!xintegral_scale -?xintegral_add ?xintegral_scale ?ga ?hb//; left.
Qed.
Lemma integrates_sum I (s : seq I) (f : I -> T -> R) a : (forall i, integrates (f i) (a i)) ->
  integrates (fun w => \sum_(i <- s) f i w) (\sum_(i <- s) a i).
Proof.
move=> fa; elim: s => [|i s IH]; first by under eq_fun do rewrite big_nil; rewrite big_nil; exact: xintegral0.
by apply: (integrates_linear (k := 1) (l := 1) (fa i) IH) => [w|]; rewrite big_cons !mul1r.
Qed.
End Linear.

Section Gaussian.
Context {R : realType}.
Notation volume := (power (xlebesgue : meas R R)).
Let bell n (S : 'M[R]_n) v := expR (- quadratic (invmx S) v / 2).
Let total n (S : 'M[R]_n) := Num.sqrt ((2 * pi) ^+ n * \det S).
Let square n (S : 'M[R]_n) (m u : 'cV_n) k b (v : vectors R n) := (k + (b + inner u (v - m)) ^+ 2) * bell S (v - m).

Let square_ge0 n (S : 'M_n) m u k b v : 0 <= k -> 0 <= square S m u k b v.
Proof. by move=> k0; rewrite mulr_ge0 ?expR_ge0// addr_ge0// sqr_ge0. Qed.
Let measurable_square n (S : 'M_n) m u k b : measurable_fun setT (fun v => (square S m u k b v)%:E).
Proof.
have entry i : measurable_fun setT (fun v : vectors R n => (v - m) i 0).
  by under eq_fun do rewrite !mxE; apply: measurable_funB => //; exact: measurable_component.
have linear (w : 'I_n -> R) : measurable_fun setT (fun v : vectors R n => \sum_i w i * (v - m) i 0).
  by apply: measurable_sum => i; exact: measurable_funM (measurable_cst _) (entry i).
have form : measurable_fun setT (fun v : vectors R n => quadratic (invmx S) (v - m)).
  under eq_fun do rewrite quadraticE; apply: measurable_sum => i; apply: (measurable_funM (entry i)).
  by under eq_fun do rewrite mxE; exact: linear.
have outer : measurable_fun setT (fun z : R * R => (k + (b + z.1) ^+ 2) * expR (- z.2 / 2)) by measurable_form.
by apply/measurable_EFinP; exact: measurableT_comp outer (measurable_fun_prod (linear (u^~ 0)) form).
Qed.

(* Squares first, which are nonnegative, so that Tonelli's theorem applies. *)
Let integral_square n (S : 'M_n) m u k b : definite S -> 0 <= k ->
  (\int[volume n]_v (square S m u k b v)%:E)%E = ((k + b ^+ 2 + quadratic S u) * total S)%:E.
Proof.
elim: n => [|n IH] in S m u k b * => + k0.
  rewrite integral_power0 /square /bell /total !quadraticE /inner !big_ord0 det_mx00.
  by rewrite oppr0 mul0r expR0 !mulr1 sqrtr1 !addr0 mulr1.
move=> /definite_split[s [l [T [s0 dT det form inverse]]]].
have [[m0 [m' ->]] [u0 [u' ->]]] := (prependP m, prependP u); pose t := u0 + inner u' l.
have q0 : 0 <= k + quadratic T u'.
  by rewrite addr_ge0//; have [->|/dT.2/ltW//] := eqVneq u' 0; rewrite /quadratic !mulmx0 mxtrace0.
pose f x := (k + quadratic T u' + (b + t * (x - m0)) ^+ 2) * expR (- ((x - m0) ^+ 2 / s) / 2).
have mf : measurable_fun setT f by rewrite /f; measurable_form.
have f0 x : 0 <= f x by rewrite mulr_ge0 ?expR_ge0// addr_ge0// sqr_ge0.
rewrite integral_powerS// => [|v]; last exact: square_ge0.
transitivity (\int[xlebesgue]_x ((total T)%:E * (f x)%:E))%E.
  apply: eq_integral => x _; transitivity (\int[volume n]_w ((expR (- ((x - m0) ^+ 2 / s) / 2))%:E *
      (square T (m' + (x - m0) *: l) u' k (b + t * (x - m0)) w)%:E))%E.
    apply: eq_integral => w _; congr EFin; rewrite /square /bell prependB inverse inner_prepend [RHS]mulrCA -expRD.
    by rewrite (opprD m') (addrA w) -scaleNr innerD /t; congr (_ * expR _); ring.
  rewrite ge0_integralZl_EFin ?expR_ge0 ?IH// => [|w _]; last exact: square_ge0.
  by congr EFin; rewrite /f; ring.
rewrite ge0_integralZl_EFin ?sqrtr_ge0//; [|by move=> x _; exact: f0|exact/measurable_EFinP].
have := area_normal m0 (k + quadratic T u') b t s0; rewrite areaE// => -[->]; congr EFin.
rewrite form /total det (exprS (2 * pi)) (mulrACA (2 * pi)) [in RHS]sqrtrM -/t; first ring.
by rewrite !mulr_ge0 ?pi_ge0// ltW.
Qed.

Lemma gaussian_quadratic n (S B : 'M_n) (m c : 'cV_n) a : definite S ->
  integrates (volume n) (fun v => (a + quadratic B (v - c)) * bell S (v - m))
    ((a + quadratic B (m - c) + \tr (B *m S)) * total S).
Proof.
move=> dS; have squares u b : integrates (volume n) (square S m u 0 b) ((0 + b ^+ 2 + quadratic S u) * total S).
  by rewrite /integrates xintegral_ge0 ?integral_square// => v; exact: square_ge0.
have unit i (v : 'cV[R]_n) : inner v (delta_mx i 0) = v i 0.
  by rewrite -[LHS](mxtrace_scalar 1) -innerE -colE trace_mx11 !mxE.
have mixed i j : integrates (volume n) (fun v => (v - c) i 0 * (B i j * (v - c) j 0) * bell S (v - m))
    (((m - c) i 0 * (B i j * (m - c) j 0) + B i j * S j i) * total S).
  have sum t := squares (delta_mx j 0 + t *: delta_mx i 0) ((m - c) j 0 + t * (m - c) i 0).
  apply: (integrates_linear (k := B i j / 4) (l := - B i j / 4) (sum 1) (sum (-1))) => [v|].
    by rewrite /square !(innerC _ (v - m)) !innerD !unit !mxE; field.
  by rewrite !quadratic_shift ?dS.1// trmx_delta -rowE trace_mx11 !mxE; field.
have expand v : quadratic B v = \sum_i \sum_j v i 0 * (B i j * v j 0).
  by rewrite quadraticE; apply: eq_bigr => i _; rewrite mxE mulr_sumr.
have all := integrates_sum (index_enum _) (fun i => integrates_sum (index_enum _) (mixed i)).
apply: (integrates_linear (k := a) (l := 1) (squares 0 1) all) => [v|].
  under eq_bigr do rewrite -mulr_suml; rewrite -mulr_suml -expand /square /inner big1 => [|i _]; first ring.
  by rewrite mxE mul0r.
rewrite /mxtrace; under eq_bigr do rewrite mxE; under [in RHS]eq_bigr do rewrite -mulr_suml big_split.
by rewrite -mulr_suml big_split /= -expand [quadratic S 0]/quadratic !mulmx0 mxtrace0; ring.
Qed.
End Gaussian.

Theorem axiom_multivariate_gaussian_integral : Axiom_multivariate_gaussian_integral.
Proof.
move=> R n S a c B m [sym pos]; have dS : definite S by split => // v /eqP/pos.
have minus (v w : matrices R n 0) : xmatrix_add v (xscale (xneg (fin 1)) w) = v - w by congr (_ + _); exact: scaleN1r.
rewrite (lebesgue_power n (@line_mass R)) xpower_nat [xmul (fin (_ ^+ _)) _]/= /xsqrt.
rewrite mulr_ge0 ?exprn_ge0 ?mulr_ge0 ?pi_ge0 ?(ltW (definite_det dS.2))// minus.
apply: etrans (gaussian_quadratic B m c a dS); apply: eq_xintegral => v.
by rewrite !minus xdiv_fin.
Qed.
