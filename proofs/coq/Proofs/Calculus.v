(* Derivatives and limits, and the second derivative test. *)
From Pbsym Require Import Statements Basics Derivatives Elementary.
From mathcomp Require Import ring lra.
Set Implicit Arguments. Unset Strict Implicit.

Section Rules.
Context {R : realType}.
Implicit Types (f : R -> ext R) (g k : R -> R) (x y z : R).

Lemma xderivative_eq f g x y z :
  is_derive x 1 g y -> (\forall u \near x, f u = fin (g u)) -> y = z -> xderivative f (fin x) = fin z.
Proof. by move=> dg fg <-; exact: xderivativeE fg dg. Qed.
Lemma near_positive g x y : is_derive x 1 g y -> 0 < g x -> \forall u \near x, 0 < g u.
Proof. by move=> /is_derive_continuous/cvgr_gt; apply. Qed.

(* The chain rule for an operator that is the real function k near f(x). *)
Lemma xderivative_outer (o : ext R -> ext R) k f g x y z :
  (\forall u \near x, f u = fin (g u)) -> is_derive x 1 g y -> is_derive (g x) 1 k z ->
  (\forall v \near g x, o (fin v) = fin (k v)) -> xderivative (fun u => o (f u)) (fin x) = fin (z * y).
Proof.
move=> fg dg dk ok; apply: (xderivativeE _ (is_derive1_comp dk dg)).
by apply: filterS2 fg (is_derive_continuous dg ok) => u ->.
Qed.
End Rules.

Theorem axiom_derivative_constant : Axiom_derivative_constant.
Proof. by move=> R y x; apply: (xderivativeE _ (is_derive_cst y x 1)); exact: filterE. Qed.
Theorem axiom_derivative_identity : Axiom_derivative_identity.
Proof. by move=> R x; apply: (xderivativeE _ (is_derive_id x 1)); exact: filterE. Qed.
Theorem axiom_derivative_add : Axiom_derivative_add.
Proof.
move=> R f x h /xderivative_finite[g [y [fg _ dg ->]]] /xderivative_finite[k [z [hk _ dk ->]]].
by apply: (xderivativeE _ (is_deriveD dg dk)); apply: filterS2 fg hk => u -> ->.
Qed.
Theorem axiom_derivative_mul : Axiom_derivative_mul.
Proof.
move=> R f x h /xderivative_finite[g [y [fg -> dg ->]]] /xderivative_finite[k [z [hk -> dk ->]]].
apply: (xderivative_eq (is_deriveM dg dk)); first by apply: filterS2 fg hk => u -> ->.
by rewrite addrC (mulrC y).
Qed.
Theorem axiom_derivative_div : Axiom_derivative_div.
Proof.
move=> R f x h /xderivative_finite[g [y [fg -> dg ->]]] /xderivative_finite[k [z [hk -> dk ->]]] nz.
have k0 : k x != 0 by apply/eqP => k0; apply: nz; rewrite k0.
rewrite xpower_nat xdiv_fin ?expf_neq0//; apply: (xderivative_eq (is_deriveM dg (is_deriveV k0 dk))).
  by apply: filterS3 fg hk (cvgr_neq0 _ (is_derive_continuous dk) k0) => u -> -> /xdiv_fin ->.
by rewrite /GRing.scale /=; field.
Qed.
Theorem axiom_derivative_real_power : Axiom_derivative_real_power.
Proof.
move=> R f x h /xderivative_finite[g [y [fg -> dg ->]]] /xderivative_finite[k [z [hk -> dk ->]]].
rewrite xlt_fin => g0; rewrite xpower_positive// xdiv_fin ?gt_eqF// /xlog g0.
have dl := is_deriveM dk (is_derive1_comp (is_derive1_ln g0) dg).
apply: (xderivative_eq (is_derive1_comp (is_derive_expR _) dl)).
  by apply: filterS3 fg hk (near_positive dg g0) => u -> -> gu; rewrite xpower_positive// /powR gt_eqF.
by rewrite /powR gt_eqF//; congr (_ * _); rewrite /GRing.scale /=; ring.
Qed.
Theorem axiom_derivative_exp : Axiom_derivative_exp.
Proof.
move=> R f x /xderivative_finite[g [y [fg -> dg ->]]].
by apply: (xderivative_outer fg dg (is_derive_expR _)); exact: filterE.
Qed.
Theorem axiom_derivative_log : Axiom_derivative_log.
Proof.
move=> R f x /xderivative_finite[g [y [fg -> dg ->]]]; rewrite xlt_fin => g0.
rewrite xdiv_fin ?gt_eqF// div1r; apply: (xderivative_outer fg dg (is_derive1_ln g0)).
by apply: filterS (lt_nbhsr g0) => v /= ->.
Qed.
Theorem axiom_derivative_sin : Axiom_derivative_sin.
Proof.
move=> R f x /xderivative_finite[g [y [fg -> dg ->]]].
by apply: (xderivative_outer fg dg (is_derive_sin _)); exact: filterE.
Qed.
Theorem axiom_derivative_cos : Axiom_derivative_cos.
Proof.
move=> R f x /xderivative_finite[g [y [fg -> dg ->]]].
by apply: (xderivative_outer fg dg (is_derive_cos _)); exact: filterE.
Qed.
Theorem axiom_derivative_atan : Axiom_derivative_atan.
Proof.
move=> R f x /xderivative_finite[g [y [fg -> dg ->]]].
rewrite xpower_nat xdiv_fin ?div1r; last by rewrite gt_eqF// ltr_pwDl// sqr_ge0.
by apply: (xderivative_outer fg dg (is_derive1_atan _)); exact: filterE.
Qed.
Theorem axiom_chain_rule : Axiom_chain_rule.
Proof. by move=> R f x h; exact: (@xderivative_comp _ h (fun u => f (fin u))). Qed.
Theorem axiom_derivative_local : Axiom_derivative_local.
Proof.
move=> R s x f h s0 fh; apply: xderivative_near; exists s => // u /=.
by rewrite distrC; exact: fh.
Qed.

Section MeanValue.
Context {R : realType}.
Implicit Types (f : R -> ext R) (x y : R).
Definition slope f x := real (xderivative f (fin x)).

Lemma slopeP f x : xfinite (xderivative f (fin x)) ->
  [/\ f x = fin (real (f x)), xderivative f (fin x) = fin (slope f x) & is_derive x 1 (real \o f) (slope f x)].
Proof. by move=> /xfiniteE /[dup] E /xderivativeP[/nbhs_singleton]. Qed.
Lemma mean_slope f x y : x < y -> (forall u, x <= u <= y -> xfinite (xderivative f (fin u))) ->
  exists2 u, x < u < y & real (f y) - real (f x) = slope f u * (y - x).
Proof. by move=> xy D; apply: (@mean_value _ (real \o f)) => // u /D/slopeP[]. Qed.

(* A function whose derivative does not decrease on an interval lies above its tangents there. *)
Lemma above_tangent (I : set R) (g dg : R -> R) : (forall x y u, I x -> I y -> x <= u <= y -> I u) ->
  (forall x, I x -> is_derive x 1 g (dg x)) -> (forall x y, I x -> I y -> x < y -> dg x <= dg y) ->
  forall x y, I x -> I y -> dg x * (y - x) <= g y - g x.
Proof.
move=> itv D up x y Ix Iy; have [xy|yx|->] := ltgtP x y; last by rewrite !subrr mulr0.
  have [u /andP[xu uy] ->] := mean_value xy (fun u xuy => D u (itv x y u Ix Iy xuy)).
  by rewrite ler_pM2r ?subr_gt0// up//; apply: (itv x y); rewrite ?ltW.
have [u /andP[yu ux] E] := mean_value yx (fun u yux => D u (itv y x u Iy Ix yux)).
rewrite -lerN2 -mulrN !opprB E ler_pM2r ?subr_gt0// up//.
by apply: (itv y x); rewrite ?ltW.
Qed.
End MeanValue.

Theorem axiom_mean_value : Axiom_mean_value.
Proof.
move=> R x y f; rewrite xlt_fin => xy D.
have {}D u : x <= u <= y -> xfinite (xderivative (fun v => f (fin v)) (fin u)) by move=> /andP; exact: D.
have [u /andP[xu uy] E] := mean_slope xy D; exists u; do 2!split => //.
have /D/slopeP[-> _ _] : x <= y <= y by rewrite lexx ltW.
have /D/slopeP[-> _ _] : x <= x <= y by rewrite lexx ltW.
have /D/slopeP[_ -> _] : x <= u <= y by rewrite !ltW.
by congr (fin _).
Qed.

Theorem axiom_second_derivative_test : Axiom_second_derivative_test.
Proof.
move=> R I f h between D1 D2 x y s Ix Iy; rewrite !xle_fin => -[s0 s1].
have itv a b u : I (fin a) -> I (fin b) -> a <= u <= b -> I (fin u) by move=> Ia Ib /andP; exact: between.
have dh u : I (fin u) -> xfinite (xderivative (fun v => h (fin v)) (fin u)).
  by move=> /D2 le; apply: xderivative_defined => E; rewrite E in le.
pose g u := real (f (fin u)); pose k u := real (h (fin u)).
have df u : I (fin u) -> f (fin u) = fin (g u) /\ is_derive u 1 g (k u).
  by move=> Iu; have [E _ _] := slopeP (dh u Iu); move: (D1 u Iu); rewrite E => /xderivativeP[/nbhs_singleton].
have up a b : I (fin a) -> I (fin b) -> a < b -> k a <= k b.
  move=> Ia Ib ab; rewrite -subr_ge0.
  have [u /andP[au ub] ->] := mean_slope ab (fun u aub => dh u (itv a b u Ia Ib aub)).
  have Iu : I (fin u) by apply: (itv a b); rewrite ?ltW.
  by have [_ E _] := slopeP (dh u Iu); move: (D2 u Iu); rewrite E xle_fin pmulr_lge0// subr_gt0.
pose z := s * x + (1 - s) * y; rewrite -[xadd (xmul _ (fin x)) _]/(fin z).
have Iz : I (fin z).
  by have [xy|yx] := leP x y; [apply: (itv x y)|apply: (itv y x)] => //; apply/andP; split; rewrite /z; nra.
rewrite (df x Ix).1 (df y Iy).1 (df z Iz).1 xle_fin; do 2!split => //.
have tangent := @above_tangent _ (fun u => I (fin u)) g k itv (fun u Iu => (df u Iu).2) up z _ Iz.
have := ler_wpM2l s0 (tangent x Ix); have := @ler_wpM2l _ (1 - s) _ _ _ (tangent y Iy).
by rewrite subr_ge0 => /(_ s1); move: (k z) (g z) => a b; rewrite /z; lra.
Qed.

Section Limits.
Context {R : realType}.
Implicit Types (g k : R -> R) (x y z : R).

Lemma near_punctured x (P : set R) : (\forall u \near x, P u) -> \forall u \near x^', P u.
Proof. exact: nbhs_dnbhs. Qed.

(* Near a zero, a differentiable function is (u - x) times a function that tends to its derivative. *)
Lemma factor_zero g x y : is_derive x 1 g y -> g x = 0 ->
  exists2 q : R -> R, forall u, g u = q u * (u - x) & q @ x^' --> y.
Proof.
move=> /is_derive1_caratheodory[q [E cq <-]] g0; exists q; last exact/continuous_withinNx.
by move=> u; rewrite -E g0 subr0.
Qed.

(* Cauchy's mean value theorem, with the two ends in either order. *)
Lemma cauchy_mean_value g k (dg dk : R -> R) x y : x != y -> {for x, continuous g} -> {for x, continuous k} ->
  (forall u, u != x -> `|x - u| <= `|x - y| -> [/\ is_derive u 1 g (dg u), is_derive u 1 k (dk u) & dk u != 0]) ->
  k y - k x != 0 /\ exists u, [/\ u != x, `|x - u| <= `|x - y| & dg u / dk u = (g y - g x) / (k y - k x)].
Proof.
move=> xy cg ck D; pose a := Num.min x y; pose b := Num.max x y.
have ends : a < b /\ (a = x /\ b = y \/ a = y /\ b = x).
  by rewrite /a /b; case: (ltgtP x y) xy => // lt _; split => //; [left|right].
case: ends => ab ends.
have closed u : u \in `[a, b] -> `|x - u| <= `|x - y|.
  rewrite in_itv /= => /andP[au ub]; rewrite ler_norml; have := ler_norm (x - y); have := ler_norm (y - x).
  by rewrite distrC; case: ends => -[? ?]; lra.
have open u : u \in `]a, b[ -> u != x /\ `|x - u| <= `|x - y|.
  move=> uab; split; last exact/closed/subset_itv_oo_cc.
  by move: uab; rewrite in_itv /=; case: ends => -[? ?]; lra.
have [Cg Ck] : {within `[a, b], continuous g} /\ {within `[a, b], continuous k}.
  by split; apply: continuous_in_subspaceT => u /set_mem/closed; have [->//|ux] := eqVneq u x;
    move=> /(D u ux)[/is_derive_continuous ? /is_derive_continuous ? _].
have Dg u : u \in `]a, b[ -> is_derive u 1 g (dg u) by move=> /open[/D/[apply]] [].
have Dk u : u \in `]a, b[ -> is_derive u 1 k (dk u) by move=> /open[/D/[apply]] [].
have nz u : u \in `]a, b[ -> dk u != 0 by move=> /open[/D/[apply]] [].
have [u /open[ux close] E] := cauchy_MVT ab Cg Ck Dg Dk nz; split.
  by have := differentiable_subr_neq0 ab Ck Dk nz; case: ends => -[-> ->]; rewrite // -opprB oppr_eq0.
by exists u; split; rewrite // E; case: ends => -[-> ->]; rewrite // -mulrNN -invrN !opprB.
Qed.
End Limits.

Theorem axiom_limit_continuous : Axiom_limit_continuous.
Proof.
move=> R f x /xderivative_finite[g [y [fg -> /is_derive_continuous/continuous_withinNx cg _]]].
exact: limit_along_fin (near_punctured fg) cg.
Qed.
Theorem axiom_difference_quotient : Axiom_difference_quotient.
Proof.
move=> R f x h + [/xderivative_finite[g [y [fg fx dg ->]]] /xderivative_finite[k [z [hk hx dk ->]]]] nz.
rewrite fx hx => -[[/(factor_zero dg)[p gp py]] [/(factor_zero dk)[q kq qz]]].
have z0 : z != 0 by apply/eqP => z0; apply: nz; rewrite z0.
rewrite xdiv_fin//; apply: (limit_along_fin _ (cvgM py (cvgV z0 qz))); near=> u.
have ux : u - x != 0 by rewrite subr_eq0; near: u; exact: nbhs_dnbhs_neq.
have q0 : q u != 0 by near: u; exact: cvgr_neq0 qz z0.
rewrite (near (near_punctured fg) u)// (near (near_punctured hk) u)// gp kq xdiv_fin ?mulf_neq0//.
by rewrite -mulf_div divff// mulr1.
Unshelve. all: by end_near. Qed.

Theorem axiom_l_hospital : Axiom_l_hospital.
Proof.
move=> R phi x psi y [f0 h0]; set f := fun u => phi (fin u); set h := fun u => psi (fin u).
move=> [/slopeP[_ _ /is_derive_continuous cf] /slopeP[_ _ /is_derive_continuous ch]] /limit_along_finP[defined lim].
pose good u := [/\ xfinite (xderivative f (fin u)), xfinite (xderivative h (fin u)) & slope h u != 0].
have {}defined : \forall u \near x^', good u.
  apply: filterS defined => u; rewrite /good /slope.
  have := @xderivative_defined _ f (fin u); case: (xderivative h _) => [[b||]|]//.
  rewrite /xdiv; case: eqP => // /eqP b0.
  by case: (xderivative f _) => // a fa _; split => //; exact: fa.
(* Each quotient near x is the quotient of the slopes at a point nearer x. *)
have nearer (P : set R) : (\forall u \near x^', P (slope f u / slope h u)) ->
    \forall v \near x^', exists2 r, xdiv (f v) (h v) = fin r & P r.
  move=> /(filterI defined)[e /= e0 near_x]; exists e => // v /= xv vx.
  have within u : u != x -> `|x - u| <= `|x - v| -> good u /\ P (slope f u / slope h u).
    by move=> ux le; apply: near_x ux; exact: le_lt_trans xv.
  have [||] := @cauchy_mean_value _ _ _ (slope f) (slope h) x v _ cf ch; first by rewrite eq_sym.
    by move=> u /within/[apply] -[[/slopeP[_ _ ?] /slopeP[_ _ ?] ?] _].
  rewrite /= [f x]f0 [h x]h0 !subr0 => nz [u [ux le E]].
  exists (slope f u / slope h u); last exact: (within u ux le).2.
  by have [[/slopeP[-> _ _] /slopeP[-> _ _] _] _] := within v vx (lexx _); rewrite xdiv_fin// E.
apply: (@limit_along_fin _ _ _ _ _ (fun v => real (xdiv (f v) (h v)))).
  by apply: filterS (nearer setT (nearW _ (fun=> I))) => v [r ->].
move=> P /lim near_y; apply: filterS (nearer P _) => [v [r /= ->]//|].
apply: filterS2 defined near_y => u [/slopeP[_ Ef _] /slopeP[_ Eh _] nz].
by rewrite /preimage /mkset /comp Ef Eh xdiv_fin.
Qed.
