(* Jensen's inequality in one and two variables: a mean lies in every convex set that holds the variable. *)
From Pbsym Require Import Statements Basics.
From mathcomp Require Import ring lra.
Set Implicit Arguments. Unset Strict Implicit.

(* A point is a sequence of coordinates, of which a list `s` names those that matter. *)
Section Geometry.
Context {R : realType}.
Implicit Types (x y a : nat -> R) (C : set (nat -> R)) (s : seq nat).
Definition mix (t : R) x y i := t * x i + (1 - t) * y i.
Definition convex C := forall x y t, 0 < t < 1 -> C x -> C y -> C (mix t x y).
Definition affine (q : (nat -> R) -> R) := forall x y t, q (mix t x y) = t * q x + (1 - t) * q y.
Definition form s a x := \sum_(i <- s) a i * x i.

Lemma affine_form s a : affine (form s a).
Proof. by move=> x y t; rewrite /form !mulr_sumr -big_split; apply: eq_bigr => i _ /=; rewrite /mix; ring. Qed.

Lemma form_cons i s k a x : i \notin s -> form (i :: s) [eta a with i |-> k] x = k * x i + form s a x.
Proof.
move=> si; rewrite /form big_cons /= eqxx; congr (_ + _); apply: eq_big_seq => j sj.
by case: eqP sj si => // -> ->.
Qed.

Lemma convex_level C q m : convex C -> affine q -> convex [set x | C x /\ q x = m].
Proof. by move=> cC aq x y t t01 [Cx qx] [Cy qy]; split; [exact: cC|rewrite aq qx qy; ring]. Qed.

(* One step of Hahn and Banach: a bound on a slice through the middle of C extends to all of C. *)
Lemma extend_bound C q i m c : convex C -> affine q -> (forall x, C x -> x i = m -> c <= q x) ->
  (exists2 x, C x & x i < m) -> (exists2 x, C x & m < x i) -> exists k, forall x, C x -> c + k * (x i - m) <= q x.
Proof.
move=> cC aq slice [l Cl lm] [r Cr mr]; pose slope x := (q x - c) / (x i - m).
have slopeE x : x i != m -> q x = c + slope x * (x i - m) by move=> ?; rewrite divfK ?subr_eq0//; ring.
have mono x y : C x -> C y -> x i < m -> m < y i -> slope x <= slope y.
  move=> Cx Cy xm my; pose t := (y i - m) / (y i - x i).
  have tE : t * (y i - x i) = y i - m by rewrite divfK//; lra.
  have t01 : 0 < t < 1 by apply/andP; split; nra.
  have /(slice _ (cC _ _ _ t01 Cx Cy)) : mix t x y i = m by rewrite /mix; lra.
  rewrite aq (slopeE x) ?lt_eqF// (slopeE y) ?gt_eqF//; move: (slope x) (slope y) => u v.
  have : u * (t * (y i - x i)) = u * (y i - m) by rewrite tE.
  have : 0 < (1 - t) * (y i - m) by apply: mulr_gt0; lra.
  by move=> /ler_pM2l <-; lra.
pose S := [set slope x | x in [set x | C x /\ x i < m]].
have ub y : C y -> m < y i -> ubound S (slope y) by move=> Cy my _ [x [Cx xm] <-]; exact: mono.
exists (sup S) => x Cx; have [xm|mx|xm] := ltgtP (x i) m; last by rewrite xm subrr mulr0 addr0 slice.
- rewrite slopeE ?lt_eqF// lerD2l ler_nM2r ?subr_lt0//.
  by apply: sup_ubound; [exists (slope r); exact: ub|exists x].
- rewrite slopeE ?gt_eqF// lerD2l ler_pM2r ?subr_gt0//.
  by apply: sup_le_ub; [exists (slope l), l|exact: ub].
Qed.

(* A convex set that misses the point m lies on one side of a hyperplane through it, or is empty (then c > 0). *)
Lemma separation s m C : uniq s -> convex C -> ~ (exists2 x, C x & {in s, x =1 m}) -> exists a (c : R),
  [/\ 0 <= c, 0 < c \/ (exists2 k, k \in s & a k != 0) & forall x, C x -> c + form s a m <= form s a x].
Proof.
elim: s C => [|i s IH] C.
  by move=> _ _ none; exists m, 1; split => // [|x Cx]; [left|case: none; exists x].
move=> /andP[si us] cC none.
have side e : e != 0 -> ~ (exists2 x, C x & e * x i < e * m i) -> exists a (c : R), [/\ 0 <= c,
    0 < c \/ (exists2 k, k \in i :: s & a k != 0) & forall x, C x -> c + form (i :: s) a m <= form (i :: s) a x].
  move=> e0 no; exists [eta fun=> 0 with i |-> e], 0; split => // [|x Cx].
    by right; exists i; rewrite /= ?mem_head ?eqxx.
  rewrite !form_cons// /form !big1 ?addr0 ?add0r => [|*|*]; rewrite ?mul0r// leNgt.
  by apply/negP => ?; apply: no; exists x.
have [left|no] := EM (exists2 x, C x & x i < m i); last first.
  by apply: (side 1) => // -[x Cx]; rewrite !mul1r => ?; apply: no; exists x.
have [right|no] := EM (exists2 x, C x & m i < x i); last first.
  by apply: (side (-1)) => [|[x Cx ?]]; [rewrite oppr_eq0 oner_eq0|apply: no; exists x => //; lra].
have [||a [c [c0 proper bound]]] := IH [set x | C x /\ x i = m i] us.
- exact: (@convex_level C (fun x => x i)).
- by move=> [x [Cx xi] xm]; apply: none; exists x => // j /predU1P[->|/xm].
have [k ext] := extend_bound cC (affine_form s a) (fun x Cx xi => bound x (conj Cx xi)) left right.
exists [eta a with i |-> - k], c; split => // [|x /ext]; last by rewrite !form_cons//; lra.
case: proper => [|[j sj aj]]; [by left|right; exists j; first by rewrite inE sj orbT].
by rewrite /=; case: (j =P i) sj si => // -> ->.
Qed.

(* If q is bounded below on C wherever the coordinates s are fixed, it lies above an affine function of them. *)
Lemma affine_minorant s q C : uniq s -> convex C -> affine q ->
  (forall z, exists c, forall x, C x -> {in s, x =1 z} -> c <= q x) ->
  exists a c, forall x, C x -> c + form s a x <= q x.
Proof.
move=> + + aq; elim: s C => [|i s IH] C.
  by move=> _ _ /(_ (fun=> 0))[c b]; exists (fun=> 0), c => x Cx; rewrite /form big_nil addr0 b.
move=> /andP[si us] cC fibres.
have slice m : exists a c, forall x, C x /\ x i = m -> c + form s a x <= q x.
  apply: IH => // [|z]; first exact: (@convex_level C (fun x => x i)).
  have [c b] := fibres [eta z with i |-> m]; exists c => x [Cx xi] xz; apply: b => // j.
  by rewrite inE /=; case: eqP => [->|_ /xz].
have [[l [r [Cl Cr lr]]]|flat] := EM (exists l r, [/\ C l, C r & l i < r i]).
  pose m := (l i + r i) / 2; have [a [c b]] := slice m.
  have [||||k ext] := @extend_bound C (fun x => q x - form s a x) i m c cC.
  - by move=> x y t; rewrite aq affine_form; ring.
  - by move=> x Cx xi; rewrite lerBrDr b.
  - by exists l; rewrite // /m; lra.
  - by exists r; rewrite // /m; lra.
  by exists [eta a with i |-> k], (c - k * m) => x /ext; rewrite form_cons//; lra.
have [[z Cz]|none] := EM (exists z, C z); last by exists (fun=> 0), 0 => x Cx; case: none; exists x.
have [a [c b]] := slice (z i); exists [eta a with i |-> 0], c => x Cx.
rewrite form_cons// mul0r add0r b//; split => //.
by case: (ltgtP (x i) (z i)) => // ?; case: flat; [exists x, z|exists z, x].
Qed.
End Geometry.

Section Means.
Context {R : realType} {d} {T : measurableType d} (P : meas R T) (P1 : xis_probability P).
Implicit Types (f g : T -> R).
Notation integrable f := (P.-integrable setT (EFin \o f)).
Definition has_mean f (m : R) := integrable f /\ (\int[P]_w (f w)%:E = m%:E)%E.

Lemma finite_mean (f : T -> ext R) : xfinite (xintegral P f) ->
  exists g m, [/\ has_mean g m, {ae P, forall w, f w = fin (g w)} & xintegral P f = fin m].
Proof.
move=> /xintegral_finite[g [_ ig fg ->]]; exists g, (\int[P]_w g w); split => //; split => //.
by rewrite fineK//; exact: integral_fune_fin_num.
Qed.

Lemma has_mean_cst c : has_mean (fun=> c) c.
Proof.
split; last by rewrite integral_cst//= P1 mule1.
by apply/integrableP; split; [exact/measurable_EFinP|rewrite /= integral_cst//= P1 mule1 ltry].
Qed.

Lemma has_mean_form s a c (X : T -> nat -> R) m :
  (forall i, has_mean (X^~ i) (m i)) -> has_mean (fun w => c + form s a (X w)) (c + form s a m).
Proof.
move=> Xm; elim: s => [|i s [ig gm]].
  by rewrite /form big_nil; under eq_fun do rewrite big_nil; exact: has_mean_cst.
rewrite /form big_cons addrCA; under eq_fun do rewrite big_cons addrCA.
have [iX Xi] := Xm i; have iZ := integrableZl measurableT (a i) iX; split; first exact: (integrableD _ iZ ig).
by rewrite (integralD _ iZ ig)// (integralZl _ iX)//= gm Xi.
Qed.

(* A nonnegative variable whose mean is not positive vanishes. *)
Lemma mean_le0 f m : has_mean f m -> {ae P, forall w, 0 <= f w} -> m <= 0 -> m = 0 /\ {ae P, forall w, f w = 0}.
Proof.
move=> [/measurable_int mf fm] f0 m0.
have E : (\int[P]_w `|(f w)%:E| = m%:E)%E.
  rewrite -fm; apply: ae_eq_integral => //; first exact: measurableT_comp.
  by apply: filterS f0 => w ? _; rewrite gee0_abs.
have {}m0 : m = 0 by apply/le_anti; rewrite m0 -lee_fin -E integral_ge0.
split => //; move: E; rewrite m0 => /(ae_eq_integral_abs P measurableT mf).
by apply: filterS => w /(_ I)[].
Qed.

Lemma ae_witness (A : set T) : {ae P, forall w, A w} -> exists w, A w.
Proof.
have PT : (0 < P setT)%E by rewrite P1.
exact: (@filter_ex _ _ (ae_properfilter_algebraOfSetsType PT)).
Qed.

(* Otherwise the variable lies in a separating hyperplane, where there is one coordinate fewer. *)
Lemma mean_in_convex s C (X : T -> nat -> R) m : uniq s -> convex C -> (forall i, has_mean (X^~ i) (m i)) ->
  {ae P, forall w, C (X w)} -> exists2 x, C x & {in s, x =1 m}.
Proof.
move=> + + Xm; have [n] := ubnP (size s); elim: n s C => // n IH s C sn us cC XC.
apply: contrapT => none; have [a [c [c0 proper bound]]] := separation us cC none.
have [||c00 flat] := mean_le0 (has_mean_form s a (- (c + form s a m)) Xm).
- by apply: filterS XC => w /bound; lra.
- lra.
case: proper => [|[k sk ak]]; first lra.
have [||||x [Cx xa] xm] := IH (rem k s) [set x | C x /\ form s a x = form s a m].
- by move: sn; rewrite (perm_size (perm_to_rem sk)).
- exact: rem_uniq.
- exact/convex_level/affine_form.
- by apply: filterS2 XC flat => w ? ?; split => //; lra.
apply: none; exists x => // i; rewrite (perm_mem (perm_to_rem sk)) => /predU1P[->|/xm//].
move: xa; rewrite /form !(big_rem k sk) /= (eq_big_seq (fun i => a i * m i)) => [|j /xm ->//].
by move=> /addIr/mulfI; apply.
Qed.

(* Jensen's inequality, for a function of two variables given by its epigraph E. *)
Lemma mean_in_epigraph (E : R -> R -> R -> Prop) f g m n (h : T -> ext R) (G : T -> \bar R) :
  convex [set x | E (x 0%N) (x 1%N) (x 2%N)] -> (forall x y, exists c, forall t, E x y t -> c <= t) ->
  has_mean f m -> has_mean g n -> measurable_fun setT G -> {ae P, forall w, h w = Def (G w)} ->
  {ae P, forall w, G w = +oo%E \/ exists2 t, G w = t%:E & E (f w) (g w) t} ->
  xintegral P h = Def +oo%E \/ exists2 t, xintegral P h = fin t & E m n t.
Proof.
move=> cE fibres fm gn mG hG GE.
have means k l : has_mean k l -> forall i, has_mean (fun w => [:: f w; g w; k w]`_i) [:: m; n; l]`_i.
  by move=> kl [|[|[|[|i]]]] //=; exact: has_mean_cst.
have [||a [c low]] := @affine_minorant _ [:: 0; 1]%N (fun x => x 2%N) _ isT cE => // [z|].
  by have [c b] := fibres (z 0%N) (z 1%N); exists c => x + xz; rewrite /= (xz 0%N)// (xz 1%N)//; exact: b.
have [il _] := has_mean_form [:: 0; 1]%N a c (means _ _ fm).
have neg : (\int[P]_w G^\- w < +oo)%E.
  apply: le_lt_trans (integral_funeneg_lt_pinfty measurableT il); apply: ae_ge0_le_integral => //.
  - exact: measurable_funeneg.
  - exact/measurable_funeneg/(measurable_int _ il).
  apply: filterS GE => w GE _; rewrite !funenegE ge_max !le_max lexx orbT andbT leeN2; apply/orP; left.
  case: GE => [->|[t ->]]; first exact: leey.
  by move=> /(low (nth 0 [:: f w; g w; t])); rewrite /= /form !big_cons !big_nil.
have [/finite_mean[k [l [kl hk ->]]]|] := EM (xfinite (xintegral P h)).
  have [|x + xm] := @mean_in_convex [:: 0; 1; 2]%N _ _ _ isT cE (means _ _ kl).
    by apply: filterS3 hG hk GE => w -> [->] [//|[t [->]]].
  by rewrite /= !xm//; right; exists l.
rewrite (@xintegralE _ _ _ _ _ G); last by split => //; right.
rewrite integralE; move: neg (@integral_ge0 _ _ _ P setT _ (fun w _ => funepos_ge0 G w)).
move: (@integral_ge0 _ _ _ P setT _ (fun w _ => funeneg_ge0 G w)).
by move: (\int[P]_w G^\+ w)%E (\int[P]_w G^\- w)%E => [p| |] [q| |] //=; left.
Qed.
End Means.

(* The sets where a convex function is below a level are intervals. *)
Lemma convex_measurable {R : realType} (I : set R) (p : R -> R) :
  (forall x y t, 0 <= t <= 1 -> I x -> I y ->
    I (t * x + (1 - t) * y) /\ p (t * x + (1 - t) * y) <= t * p x + (1 - t) * p y) -> measurable_fun setT (p \_ I).
Proof.
move=> cp; have between x y z : I x -> I y -> x < z < y -> I z /\ p z <= Num.max (p x) (p y).
  move=> Ix Iy /andP[xz zy]; pose t := (y - z) / (y - x).
  have tE : t * (y - x) = y - z by rewrite divfK//; lra.
  have t01 : 0 <= t <= 1 by apply/andP; split; nra.
  have [] := cp x y t t01 Ix Iy; rewrite (_ : t * x + _ = z); last lra.
  by move=> Iz pz; split => //; case: (leP (p x)); nra.
have mI : measurable I.
  by apply: is_interval_measurable; apply/is_intervalPlt => x y Ix Iy z /(between _ _ _ Ix Iy)[].
apply: (measurable_restrictT _ mI).1.
apply: (@measurability _ _ R R I p _ (RGenInftyO.measurableE R)) => _ [_ [c ->] <-].
apply: is_interval_measurable; apply/is_intervalPlt => x y [Ix +] [Iy +] z /(between _ _ _ Ix Iy)[Iz pz].
by rewrite /= !in_itv /= => px py; split => //; apply: le_lt_trans pz _; rewrite gt_max px.
Qed.

Theorem axiom_jensen : Axiom_jensen.
Proof.
move=> R d T I phi P f P1 cphi /finite_mean[g [m [gm fg ->]]] fI; pose p x := real (phi (fin x)).
have pE x : I (fin x) -> phi (fin x) = fin (p x).
  by move=> Ix; have [|_ [/xfiniteE]] := cphi x x 0 Ix Ix; rewrite // !xle_fin.
have cp x y t : 0 <= t <= 1 -> I (fin x) -> I (fin y) ->
    I (fin (t * x + (1 - t) * y)) /\ p (t * x + (1 - t) * y) <= t * p x + (1 - t) * p y.
  by move=> /andP t01 Ix Iy; have [/= Iz [_]] := cphi x y t Ix Iy t01; rewrite !pE.
have gI : {ae P, forall w, I (fin (g w))} by apply: filterS2 fg fI => w ->.
have Im : I (fin m).
  have [|x + xm] := @mean_in_convex _ _ _ P P1 [:: 0%N] [set x | I (fin (x 0%N))] _ _ isT _ (fun=> gm) gI.
    by move=> x y t t01 Ix Iy; apply: (cp _ _ t _ Ix Iy).1; lra.
  by rewrite /= xm.
split => //; rewrite pE//.
have [|||||->|[t -> []//]] := @mean_in_epigraph _ _ _ P P1 (fun x _ t => I (fin x) /\ p x <= t) g g m m
  (fun w => phi (f w)) (fun w => ((p \_ [set x | I (fin x)]) (g w))%:E) _ _ gm gm; last exact: leey.
- move=> x y t t01 [Ix px] [Iy py]; have [|Iz pz] := cp _ _ t _ Ix Iy; first lra.
  by split => //; rewrite /mix; nra.
- by move=> x _; exists (p x) => t [].
- apply/measurable_EFinP/(measurableT_comp (convex_measurable cp)).
  exact/measurable_EFinP/(measurable_int _ gm.1).
- by apply: filterS2 fg gI => w -> Iw; rewrite patchT ?inE// pE.
- by apply: filterS gI => w Iw; right; exists (p (g w)); rewrite // patchT ?inE.
Qed.

Theorem axiom_jensen_joint : Axiom_jensen_joint.
Proof.
move=> R d T a b F P f g P1 cF [/finite_mean[X [m [Xm fX ->]]] /finite_mean[Y [n [Yn gY ->]]]] square mF.
pose I x := a <= x /\ x <= b.
have cI i : convex [set x | I (x i)] by move=> x y t /andP[? ?] [? ?] [? ?]; split; rewrite /mix; nra.
have XY : {ae P, forall w, I (X w) /\ I (Y w)} by apply: filterS3 fX gY square => w -> ->.
have meanI Z z : has_mean P Z z -> {ae P, forall w, I (Z w)} -> I z.
  by move=> Zz /(@mean_in_convex _ _ _ P P1 [:: 0%N] _ _ _ isT (cI 0%N) (fun=> Zz))[x + xm]; rewrite /= xm.
have Im : I m by apply: meanI Xm _; apply: filterS XY => w [].
have In : I n by apply: meanI Yn _; apply: filterS XY => w [].
have values x y : I x -> I y -> F (fin x) (fin y) = Def +oo%E \/ exists t, F (fin x) (fin y) = fin t.
  move=> Ix Iy; have [||+ _] := cF x y x y 2^-1; [by []|rewrite !xlt_fin; split; lra|].
  by case: (F _ _) => // -[t| |] // _; [right; exists t|left].
have [||||->|[t -> []//]] := @mean_in_epigraph _ _ _ P P1
  (fun x y t => [/\ I x, I y & xle (F (fin x) (fin y)) (fin t)]) X Y m n (fun w => F (f w) (g w)) _ _ _ Xm Yn
  (xmeasurable_value mF).
- move=> x y t t01 [x0 x1 Fx] [y0 y1 Fy]; split; [exact: cI|exact: cI|].
  have [||_] := cF (x 0%N) (x 1%N) (y 0%N) (y 1%N) t; [by []|exact/andP|].
  move: Fx Fy; case: (values _ _ x0 x1) => [->//|[u ->]]; case: (values _ _ y0 y1) => [->//|[v ->]].
  rewrite !xle_fin /= /mix => Fx Fy; case: (F _ _) => // z /le_trans; apply; rewrite lee_fin; nra.
- move=> x y; exists (real (F (fin x) (fin y))) => t [Ix Iy].
  by case: (values _ _ Ix Iy) => [->|[u ->]].
- by apply: filterS3 fX gY XY => w -> -> [Ix Iy]; case: (values _ _ Ix Iy) => [->|[u ->]].
- apply: filterS3 fX gY XY => w -> -> [Ix Iy].
  by case: (values _ _ Ix Iy) => [->|[u ->]]; [left|right; exists u; rewrite // xle_fin].
- by case: (values _ _ Im In) => [->|[u ->]]; exact: leey.
Qed.
