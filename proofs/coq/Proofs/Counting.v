(* Counting measure, point masses and series. *)
From Pbsym Require Import Statements Basics Integration Folds Derivatives Measurability.
From mathcomp Require Import lra zify.
Set Implicit Arguments. Unset Strict Implicit.

Section Counting.
Context {R : realType}.
Notation counting := (xcounting : meas R R).
Let integers : set R := \bigcup_(k : int) [set k%:~R].
Lemma measurable_integers : measurable integers.
Proof. by apply: measurable_countable_union => k; exact: measurable_set1. Qed.

Lemma xcountingE A : measurable A -> counting A = \esum_(k in [set k : int | A k%:~R]) 1%E.
Proof.
pose z n := if odd n then Negz n./2 else Posz n./2.
pose m : {measure set R -> \bar R} := mseries (fun n => \d_((z n)%:~R : R)) 0.
have mE B : \esum_(k in [set k : int | B k%:~R]) 1%E = m B.
  rewrite /m /= /mseries nneseries_esum// [LHS]esum_mkcond [LHS](reindex_esum [set _ : nat | true] _ z).
    by apply: eq_esum => n _; rewrite /= diracE /in_mem /= /in_set /=; case: asboolP.
  split => // [a b _ _|[n|n] _]; [|exists n.*2|exists n.*2.+1]; rewrite // /z; repeat case: ifP; lia.
move=> mA; rewrite /xcounting (funext mE) mE; apply: measure_withE => //.
exists (fun n => ~` integers `|` [set (z n)%:~R]) => [|n].
  apply/seteqP; split => // x _; have [[[n|n] _ ->]|] := EM (integers x); last by exists 0%N => //; left.
    by exists n.*2 => //; right; congr intmul; rewrite /z; case: ifP; lia.
  by exists n.*2.+1 => //; right; congr intmul; rewrite /z; case: ifP; lia.
split; first by apply: measurableU; [exact: measurableC measurable_integers|exact: measurable_set1].
rewrite -mE (_ : [set k | _] = [set z n]) ?esum_set1 ?ltry//.
by apply/seteqP; split => k /= => [[[]|/intr_inj]|->] //; [exists k|right].
Qed.

Lemma xcounting1 (k : int) : counting [set k%:~R] = 1%E.
Proof.
rewrite xcountingE// (_ : [set j | _] = [set k]) ?esum_set1//.
by apply/seteqP; split => j /= => [/intr_inj|->].
Qed.

Lemma xcounting_ae (A : R -> Prop) : {ae counting, forall u, A u} <-> forall k : int, A k%:~R.
Proof.
split => [[N [mN N0 sub]] k|all].
  apply: contrapT => /sub Nk; have /eqP : counting [set k%:~R] = 0%E by apply: subset_measure0 N0 => // _ ->.
  by rewrite xcounting1 onee_eq0.
have mN := measurableC measurable_integers.
exists (~` integers); split => //; last by move=> u /= + [k _ uk]; rewrite uk.
by rewrite /= xcountingE// (_ : [set k | _] = set0) ?esum_set0//; apply/seteqP; split => // k []; exists k.
Qed.

(* Only the values at the integers count. *)
Definition on_integers (f : R -> ext R) u := xite (xis_integer (fin u)) (f u) (fin 0).
Lemma on_integersE f (k : int) : on_integers f k%:~R = f k%:~R.
Proof. by rewrite /on_integers xiteT//; exists k. Qed.
Lemma measurable_on_integers f : xmeasurable (on_integers f).
Proof. exact: (@axiom_measurable_on_integers R (f \o real)). Qed.

Lemma ge0_integral_xcounting (i : int) (g : R -> \bar R) : measurable_fun setT g -> (forall u, 0 <= g u)%E ->
  (forall k : int, k < i -> g k%:~R = 0%E) -> (\int[counting]_u g u = \sum_(n <oo) g (i + n%:Z)%:~R)%E.
Proof.
move=> mg g0 below; pose F (n : nat) : set R := [set (i + n%:Z)%:~R].
have mF n : measurable (F n) by exact: measurable_set1.
have mU : measurable (\bigcup_n F n) by exact: bigcupT_measurable.
transitivity (\int[counting]_(u in \bigcup_n F n) g u)%E.
  rewrite [RHS]integral_mkcond; apply: ae_eq_integral => //.
    by apply/(measurable_restrictT _ mU); exact: measurable_funTS.
  apply/xcounting_ae => k _; rewrite patchE; case: ifPn => // /negP out; apply: below.
  by rewrite ltNge; apply: contra_notN out => ik; apply/mem_set; exists `|k - i|%N => //; congr intmul; lia.
rewrite ge0_integral_bigcup//; [|exact: measurable_funTS|by move=> m n _ _ [_ [-> /intr_inj]]; lia].
apply: eq_eseriesr => n _; rewrite (eq_integral (cst (g (i + n%:Z)%:~R))) => [|u /set_mem ->//].
by rewrite integral_cst//= xcounting1 mule1.
Qed.

Section Series.
Variables (f : R -> ext R) (i : int).
Let a (n : nat) := f (i + n%:Z)%:~R.
(* The positive and negative parts of the terms. *)
Definition above n := maxe (value (a n)) 0%E.
Definition below n := maxe (- value (a n))%E 0%E.
Lemma above_ge0 n : (0 <= above n)%E. Proof. by rewrite le_max lexx orbT. Qed.
Lemma below_ge0 n : (0 <= below n)%E. Proof. by rewrite le_max lexx orbT. Qed.

(* A finite sum, like an integral, is the sum of its positive terms less that of its negative ones. *)
Lemma fold_parts n : fold xadd (fin 0) (fun k => f k%:~R) i n =
  xite (forall k, (k < n)%N -> a k <> Undef)
    (xsub (Def (\sum_(0 <= k < n) above k)%E) (Def (\sum_(0 <= k < n) below k)%E)) Undef.
Proof.
elim: n => [|n IH]; first by rewrite xiteT// !big_geq// /xsub /= subr0.
rewrite foldS IH -/(a n) !(big_nat_recr _ _ _ (leq0n n)).
have [all|some] := EM (forall k, (k < n)%N -> a k <> Undef); last first.
  by rewrite !xiteF// => all; apply: some => k /ltnW/all.
rewrite xiteT// [above n]/above [below n]/below; case E: (a n) => [b|]; last first.
  by rewrite xiteF => [|/(_ n (leqnn _))//]; case: (xsub _ _) => [[]|].
rewrite xiteT => [|k]; last by rewrite ltnS leq_eqVlt => /predU1P[->|/all//]; rewrite E.
have : (0 <= \sum_(0 <= k < n) above k)%E by apply: sume_ge0 => k _; exact: above_ge0.
have : (0 <= \sum_(0 <= k < n) below k)%E by apply: sume_ge0 => k _; exact: below_ge0.
move: (\sum_(0 <= k < n) above k)%E (\sum_(0 <= k < n) below k)%E => [x||] [y||] // _ _;
  case: b {E} => [z||]; rewrite /xsub /= -?EFin_max ?maxye ?maxNye //=.
by congr (fin _); case: (lerP z 0); case: (lerP (- z) 0); lra.
Qed.

Hypothesis zero : forall k : int, k < i -> f k%:~R = fin 0.
Lemma xintegral_parts : xintegral counting f =
  xite (forall n, a n <> Undef) (xsub (Def (\sum_(n <oo) above n)%E) (Def (\sum_(n <oo) below n)%E)) Undef.
Proof.
have [all|some] := EM (forall n, a n <> Undef); last first.
  rewrite xiteF//; apply: contra_notP some => /xintegral_defined/xcounting_ae all n.
  by rewrite /a all.
have mv := xmeasurable_value (measurable_on_integers f).
rewrite xiteT// (@xintegral_ae _ _ _ _ _ (fun u => Def (value (on_integers f u)))); last first.
  apply/xcounting_ae => k; rewrite on_integersE; have [/zero->//|ik] := ltP k i.
  by have := all `|k - i|%N; rewrite /a (_ : i + _ = k); [case: (f _)|lia].
rewrite xintegral_Def// !(@ge0_integral_xcounting i)//; do ?[exact: measurable_funepos|exact: measurable_funeneg].
- by congr (xsub (Def _) (Def _)); apply: eq_eseriesr => n _; rewrite ?funeposE ?funenegE on_integersE.
- by move=> k /zero E; rewrite funenegE on_integersE E /= oppr0 maxxx.
- by move=> k /zero E; rewrite funeposE on_integersE E /= maxxx.
Qed.

Lemma xintegral_fold n : (forall k, (n <= k)%N -> a k = fin 0) ->
  xintegral counting f = fold xadd (fin 0) (fun k => f k%:~R) i n.
Proof.
move=> after; rewrite xintegral_parts fold_parts; congr (xite _ (xsub (Def _) (Def _)) _).
- by apply/propext; split => [all k _|all k]; [exact: all|have [/all|/after->] := ltnP k n].
- rewrite (nneseries_split _ n) => [|k _]; last exact: above_ge0.
  by rewrite eseries0 ?adde0// => k /after E _; rewrite /above E maxxx.
- rewrite (nneseries_split _ n) => [|k _]; last exact: below_ge0.
  by rewrite eseries0 ?adde0// => k /after E _; rewrite /below E /= oppr0 maxxx.
Qed.

(* The terms of an integrable function sum to its integral. *)
Lemma xintegral_limit : xfinite (xintegral counting f) ->
  limit_along \oo (fold xadd (fin 0) (fun k => f k%:~R) i) = xintegral counting f.
Proof.
rewrite xintegral_parts; have [all|?] := EM (forall n, a n <> Undef); [rewrite xiteT//|by rewrite xiteF].
have [ca cb] := (@is_cvg_nneseries _ above xpredT 0 (fun n _ _ => above_ge0 n),
                 @is_cvg_nneseries _ below xpredT 0 (fun n _ _ => below_ge0 n)).
have le n := @nneseries_lim_ge _ above xpredT 0 n (fun n _ _ => above_ge0 n).
move: ca cb le; move: (\sum_(n <oo) above n)%E (\sum_(n <oo) below n)%E => [x||] [y||] // ca cb le _.
have E n : fold xadd (fin 0) (fun k => f k%:~R) i n = Def (\sum_(0 <= k < n) above k - \sum_(0 <= k < n) below k)%E.
  rewrite fold_parts xiteT// xsub_ge0 ?(le_lt_trans (le n)) ?ltry//; apply: sume_ge0 => k _.
    exact: above_ge0.
  exact: below_ge0.
rewrite (funext E); apply: limit_alongE; first by exists 0%N.
exact: (cvgeB _ ca cb).
Qed.

Lemma xintegral_series (u : R ^nat) : (forall n, a n = fin (u n)) -> cvgn [normed series u] ->
  xintegral counting f = fin (limn (series u)).
Proof.
move=> au cu; rewrite -xintegral_limit.
  apply: (@limit_along_fin _ _ _ _ _ (series u)); last exact: normed_cvg.
  by apply: nearW => n; apply: fold_add_fin => k _; exact: au.
have finite v : (forall n, 0 <= v n)%E -> (forall n, v n <= `|u n|%:E)%E -> (\sum_(n <oo) v n)%E \is a fin_num.
  move=> v0 vu; rewrite ge0_fin_numE ?nneseries_ge0//.
  apply: le_lt_trans (lee_nneseries (fun n _ _ => v0 n) (fun n _ => vu n)) _.
  by under eq_fun do rewrite sumEFin; rewrite (EFin_lim cu) ltry.
rewrite xintegral_parts xiteT => [|n]; last by rewrite au.
rewrite -(fineK (finite _ above_ge0 _)) => [|n]; last by rewrite /above au ge_max !lee_fin ler_norm /=.
by rewrite -(fineK (finite _ below_ge0 _))// => n; rewrite /below au ge_max !lee_fin -normrN ler_norm /=.
Qed.
End Series.

Lemma xdiracE (x : R) A : measurable A -> (xdirac (fin x) : meas R R) A = \d_x A.
Proof. exact: (@distribution_withE R _ R \d_x (diracT _ _)). Qed.

Lemma xdirac_ae (x : R) (A : R -> Prop) : {ae (xdirac (fin x) : meas R R), forall u, A u} <-> A x.
Proof.
split => [[N [mN + sub]]|Ax].
  by rewrite /= xdiracE// => N0; apply: contrapT => /sub Nx; move/eqP: N0; rewrite diracE mem_set// onee_eq0.
have mN := measurableC (measurable_set1 x).
exists (~` [set x]); split => //; last by move=> u /= + ux; rewrite ux.
by rewrite /= xdiracE// diracE memNset// => /(_ erefl).
Qed.
End Counting.

Theorem axiom_countable_null : Axiom_countable_null.
Proof.
move=> R x; have mid : @measurable_fun _ _ (measurableTypeR R) R setT id by move=> _ B mB; rewrite setTI.
have one (y : R) : (xlebesgue : meas R R).-negligible [set y].
  apply/negligibleP => //; rewrite -(lebesgue_measure_set1 y).
  apply: (@measure_withE R _ R (pushforward lebesgue_measure mid)) => //.
  exact: (sigma_finiteT (@lebesgue_measure R)).
have := negligibleU (one x) (negligible_bigcup (fun n => negligibleU (one (Posz n)%:~R) (one (Negz n)%:~R))).
apply: negligibleS => u /= /not_andP[/contrapT[[n|n] [->]]|/contrapT[]]; [right|right|left] => //.
  by exists n => //; left.
by exists n => //; right.
Qed.

Theorem axiom_counting_null_sets : Axiom_counting_null_sets.
Proof.
move=> R A; apply/propext; split => [/xcounting_ae all u [k ->]//|all].
by apply/xcounting_ae => k; apply: all; exists k.
Qed.

Theorem axiom_counting_sum : Axiom_counting_sum.
Proof.
move=> R i j phi outside; have zero (k : int) : k < i \/ j < k -> phi (fin k%:~R) = fin 0.
  by move=> out; apply: outside; [exists k|rewrite !xlt_fin !ltr_int].
have [ji|ij] := ltP j i; [rewrite xsum_empty// (@xintegral_fold _ _ i _ 0)//|
  rewrite /xsum (@fold_betweenE _ _ _ _ _ `|j - i|.+1) ?(@xintegral_fold _ _ i _ `|j - i|.+1)//];
  by move=> *; try apply: zero; lia.
Qed.

Theorem axiom_point_mass : Axiom_point_mass.
Proof.
move=> R x phi A; split; last exact/propext/xdirac_ae.
rewrite -[RHS](@xexpectation_cst R _ R (xdirac (fin x))); last exact: distribution_with_probability.
exact/xintegral_ae/xdirac_ae.
Qed.

Theorem axiom_point_mass_density : Axiom_point_mass_density.
Proof.
move=> R i; set f := (fun u : R => _).
have same A : measurable A -> (xdirac (fin i%:~R) : meas R R) A = (\int[xcounting : meas R R]_(u in A) value (f u))%E.
  move=> mA; rewrite xdiracE// (eq_integral (fun u : R => (\1_[set (i%:~R : R)] u)%:E)) => [|u _].
    by rewrite integral_indic//= set1I diracE; case: ifP; rewrite ?xcounting1 ?mass0.
  by rewrite /f indicE; have [->|ne] := EM (u = i%:~R); [rewrite xiteT ?mem_set|rewrite xiteF ?memNset// => -[]].
by apply/esym/get_unique => // mu muE; apply: meas_ext => A mA; rewrite muE ?same.
Qed.

Theorem axiom_absolute_series : Axiom_absolute_series.
Proof.
move=> R i phi /(@xintegral_limit _ _ i) <-; last by move=> k ki; rewrite xiteF// xle_int; lia.
rewrite /xsum fold_between_infinity; congr limit_along; apply/funext; elim=> // n IH.
by rewrite !foldS IH xiteT// xle_int; lia.
Qed.

Theorem axiom_binomial_series : Axiom_binomial_series.
Proof.
move=> R n x; have range (k : int) : xle (fin (0 : R)) (fin k%:~R) /\ xle (fin (k%:~R : R)) (fin n%:R) <-> 0 <= k <= n.
  by rewrite (xle_int 0) (xle_int k n); split => /andP.
rewrite (@xintegral_fold _ _ 0 _ n.+1); try by move=> k ?; rewrite xiteF// => /range; lia.
rewrite (@fold_add_fin _ _ (fun k => x ^+ k *+ 'C(n, k))) => [|k kn].
  by rewrite [xadd _ _]/= xpower_nat addrC exprD1n big_mkord.
rewrite xiteT; last by apply/range; lia.
by rewrite add0r -pmulrn xpower_nat /xbinomial natural_nat integer_nat /= mulr_natl.
Qed.

Theorem axiom_exponential_series : Axiom_exponential_series.
Proof.
move=> R x; apply: (@xintegral_series _ _ 0 _ (exp_coeff x)) => [k k0|n|].
- by rewrite xiteF// (xle_int 0); lia.
- rewrite add0r xiteT ?(xle_int 0)// -pmulrn xpower_nat /xfactorial natural_nat xdiv_fin//.
  by rewrite pnatr_eq0 -lt0n fact_gt0.
- by rewrite normed_series_exp_coeff; exact: is_cvg_series_exp_coeff.
Qed.

Theorem axiom_geometric_series : Axiom_geometric_series.
Proof.
move=> R x n; rewrite [xabs _]/= xlt_fin => x1; rewrite (@xintegral_series _ _ n _ (geometric (x ^+ n) x)).
- rewrite (cvg_lim _ (cvg_geometric_series x1))// xpower_nat [xsub _ _]/xsub [xadd _ _]/= xdiv_fin//.
  by rewrite subr_eq0 gt_eqF// (le_lt_trans (ler_norm x)).
- by move=> k kn; rewrite xiteF// (xle_int n); lia.
- by move=> k; rewrite xiteT ?(xle_int n) -?PoszD -?pmulrn ?xpower_nat ?exprD//; lia.
- rewrite /normed_series_of (_ : [sequence _]_k = geometric `|x ^+ n| `|x|).
    by apply: is_cvg_geometric_series; rewrite normr_id.
  by apply/funext => k /=; rewrite normrM !normrX.
Qed.
