(* The model's derivatives and limits, in terms of the library's. *)
From Pbsym Require Import Basics.
Set Implicit Arguments. Unset Strict Implicit.

Section Limits.
Context {R : realType} {I : Type} (F : set_system I) {PF : ProperFilter F}.
Implicit Type f : I -> ext R.

Lemma limit_alongE f l : F [set u | f u <> Undef] -> (value \o f) @ F --> l -> limit_along F f = Def l.
Proof.
move=> df fl; apply: get_unique => [|_ [k [_ fk] <-]]; first by exists l.
by congr Def; exact: (cvg_unique _ fk fl).
Qed.
Lemma limit_alongP f l : limit_along F f = Def l -> F [set u | f u <> Undef] /\ (value \o f) @ F --> l.
Proof. by rewrite /limit_along; case: xgetP => // _ _ [k ? <-] [<-]. Qed.
Lemma limit_along_fin f (g : I -> R) (y : R) :
  (\forall u \near F, f u = fin (g u)) -> g @ F --> y -> limit_along F f = fin y.
Proof.
move=> fg gy; apply: limit_alongE; first by apply: filterS fg => u /= ->.
apply/fine_cvgP; split; first by apply: filterS fg => u /= ->.
by apply: cvg_trans gy; apply: near_eq_cvg; apply: filterS fg => u /= ->.
Qed.
Lemma limit_along_finP f (y : R) :
  limit_along F f = fin y -> (\forall u \near F, f u = fin (real (f u))) /\ (real \o f) @ F --> y.
Proof.
move=> /limit_alongP[df /fine_cvgP[ff fy]]; split => //.
by apply: filterS2 df ff => u /=; case: (f u) => // -[].
Qed.
End Limits.

Section Derivatives.
Context {R : realType}.
Implicit Types (f h : R -> ext R) (g : R -> R) (x y : R).

Lemma is_derive_continuous g x y : is_derive x 1 g y -> {for x, continuous g}.
Proof. by move=> [/derivable1_diffP/differentiable_continuous]. Qed.
Lemma is_derive_near g (k : R -> R) x y : (\forall u \near x, g u = k u) -> is_derive x 1 g y -> is_derive x 1 k y.
Proof. by move=> gk; apply: near_eq_is_derive; rewrite ?oner_neq0. Qed.

Lemma xderivativeE f g x y :
  (\forall u \near x, f u = fin (g u)) -> is_derive x 1 g y -> xderivative f (fin x) = fin y.
Proof.
move=> fg dg; have [df <-] : is_derive x 1 (real \o f) y.
  by apply: is_derive_near dg; apply: filterS fg => u /= ->.
by rewrite /xderivative xiteT ?derive1E//; split => //; apply: filterS fg => u ->.
Qed.
Lemma xderivativeP f x y : xderivative f (fin x) = fin y <->
  (\forall u \near x, f u = fin (real (f u))) /\ is_derive x 1 (real \o f) y.
Proof.
split=> [|[]]; last exact: xderivativeE.
rewrite /xderivative /xite; case: pselect => // -[ff df] [<-].
by split; [apply: filterS ff => u /xfiniteE|rewrite derive1E; exact: derivableP].
Qed.
(* A derivative is never infinite. *)
Lemma xderivative_defined f a : xderivative f a <> Undef -> xfinite (xderivative f a).
Proof. by case: a => [[x||]|]//=; rewrite /xite; case: pselect. Qed.
Lemma xderivative_finite f x : xfinite (xderivative f (fin x)) -> exists g y,
  [/\ \forall u \near x, f u = fin (g u), f x = fin (g x), is_derive x 1 g y & xderivative f (fin x) = fin y].
Proof.
move=> /xfiniteP[y /[dup] E /xderivativeP[ff df]]; exists (real \o f), y; split => //.
exact: (nbhs_singleton ff).
Qed.
Lemma xderivative_near f h x : (\forall u \near x, f u = h u) -> xderivative f (fin x) = xderivative h (fin x).
Proof.
have half f' h' : (\forall u \near x, f' u = h' u) -> xderivative f' (fin x) <> Undef ->
    xderivative h' (fin x) = xderivative f' (fin x).
  move=> fh /xderivative_defined/xderivative_finite[g [y [fg _ dg ->]]].
  by apply: xderivativeE dg; apply: filterS2 fh fg => u <-.
move=> fh; have [fU|/(half _ _ fh)//] := EM (xderivative f (fin x) = Undef).
have [->//|] := EM (xderivative h (fin x) = Undef).
by apply: half; apply: filterS fh.
Qed.
(* The chain rule. *)
Lemma xderivative_comp (o : ext R -> ext R) f x : xfinite (xderivative f (fin x)) ->
  xfinite (xderivative (fun u => o (fin u)) (f x)) ->
  xderivative (fun u => o (f u)) (fin x) = xmul (xderivative (fun u => o (fin u)) (f x)) (xderivative f (fin x)).
Proof.
move=> /xderivative_finite[g [y [fg -> dg ->]]] /xderivative_finite[k [z [ok _ dk ->]]].
apply: (xderivativeE _ (is_derive1_comp dk dg)).
by apply: filterS2 fg (is_derive_continuous dg ok) => u ->.
Qed.

(* The mean value theorem, for a function that is differentiable on the whole closed interval. *)
Lemma mean_value g (dg : R -> R) x y : x < y -> (forall u, x <= u <= y -> is_derive u 1 g (dg u)) ->
  exists2 u, x < u < y & g y - g x = dg u * (y - x).
Proof.
move=> xy D; apply: (MVT xy) => [u /subset_itv_oo_cc/D//|].
by apply: derivable_within_continuous => u /D[].
Qed.
End Derivatives.
