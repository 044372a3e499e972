(* What is measurable: coordinates, compositions, the operations on numbers, integrals and suprema. *)
From Pbsym Require Import Statements Basics Integration.
Set Implicit Arguments. Unset Strict Implicit.

Section Cases.
Context {R : realType} {d} {T : measurableType d}.
Implicit Types (f g : T -> ext R) (r s : T -> R).

Lemma measurable_countable_union (K : countType) (F : K -> set T) :
  (forall i, measurable (F i)) -> measurable (\bigcup_i F i).
Proof. by apply: countable_bigcupT_measurable; exact: cardinality.countableP. Qed.

(* A definition by countably many measurable cases. *)
Lemma measurable_switch {e} {U : measurableType e} (K : countType) (k : T -> K) (h : K -> T -> U) :
  (forall i, measurable [set w | k w = i]) -> (forall i, xmeasurable (h i)) -> xmeasurable (fun w => h (k w) w).
Proof.
move=> mk mh _ B mB; rewrite setTI (_ : _ @^-1` _ = \bigcup_i ([set w | k w = i] `&` h i @^-1` B)).
  by apply: measurable_countable_union => i; apply: measurableI => //; exact: xmeasurable_preimage.
by apply/seteqP; split => [w ?|w [i _ [<-]]] //; exists (k w).
Qed.

Lemma measurable_level f a : xmeasurable f -> measurable [set w | f w = a].
Proof.
case: a => [a mf|]; last exact: xmeasurable_undefined.
apply: (@xmeasurable_preimage _ _ _ _ f [set Def a]) => //.
rewrite /measurable /= (_ : _ @^-1` _ = [set a]); first exact: emeasurable_set1.
by apply/seteqP; split => b /= => [[]|->].
Qed.

Lemma measurable_cases {e} {U : measurableType e} (F : ext R -> T -> U) f : xmeasurable f ->
  xmeasurable (fun w => F (fin (real (f w))) w) -> xmeasurable (F (Def +oo%E)) -> xmeasurable (F (Def -oo%E)) ->
  xmeasurable (F Undef) -> xmeasurable (fun w => F (f w) w).
Proof.
move=> mf *; rewrite (_ : (fun w => _) = fun w => xite (f w = Undef) (F Undef w) (xite (f w = Def +oo%E)
    (F (Def +oo%E) w) (xite (f w = Def -oo%E) (F (Def -oo%E) w) (F (fin (real (f w))) w)))).
  by do 3 (apply: xmeasurable_ite => //; first exact: measurable_level).
by apply/funext => w; case: (f w) => [[x||]|]; do ?[by rewrite xiteT|rewrite xiteF//].
Qed.

Lemma measurable_integer {e} {U : measurableType e} (h : option int -> T -> U) f :
  xmeasurable f -> (forall i, xmeasurable (h i)) -> xmeasurable (fun w => h (integer (f w)) w).
Proof.
move=> mf; apply: measurable_switch; have some k : measurable [set w | integer (f w) = Some k].
  rewrite (_ : [set w | _] = [set w | f w = fin k%:~R]); first exact: measurable_level.
  by apply/seteqP; split => w /= => [/integerP|->] //; exact: integer_int.
case=> //; rewrite (_ : [set w | _] = ~` \bigcup_k [set w | integer (f w) = Some k]).
  exact/measurableC/measurable_countable_union.
by apply/seteqP; split => w /= => [E [k _] /=|]; [rewrite E|case E: integer => [k|] // []; exists k].
Qed.

Lemma measurable_eqe (u v : T -> \bar R) :
  measurable_fun setT u -> measurable_fun setT v -> measurable_fun setT (fun w => u w == v w).
Proof.
move=> mu mv; apply: (measurable_fun_bool true); rewrite (_ : _ @^-1` _ = [set w | u w = v w]).
  exact: emeasurable_fun_eq.
by apply/seteqP; split => w /eqP.
Qed.

Lemma measurable_logarithm : measurable_fun setT (@ln R).
Proof.
rewrite -(setUv [set 0]); apply/measurable_funU => //; first exact: measurableC.
by split; [exact: measurable_fun_set1|exact: measurable_ln].
Qed.

Lemma measurable_reciprocal r : measurable_fun setT r -> measurable_fun setT (fun w => (r w)^-1).
Proof.
apply: (@measurableT_comp _ _ _ _ _ _ (@GRing.inv R)).
rewrite -(setUv [set 0]); apply/measurable_funU => //; first exact: measurableC.
split; first exact: measurable_fun_set1.
apply: open_continuous_measurable_fun; first exact/closed_openC/accessible_closed_set1/hausdorff_accessible/Rhausdorff.
by move=> x /set_mem/eqP; exact: inv_continuous.
Qed.

Lemma xmeasurable_on_reals (h : R -> R) f :
  measurable_fun setT h -> xmeasurable f -> xmeasurable (fun w => on_reals h (f w)).
Proof.
move=> mh mf; apply: (measurable_cases (F := fun a _ => on_reals h a) mf); try exact: measurable_cst.
exact/xmeasurable_fin/(measurableT_comp mh)/xmeasurable_real.
Qed.
End Cases.

(* Proves measurability by the outermost operation, as far as it can. *)
Ltac by_form := repeat lazymatch goal with
  | |- xmeasurable _ => rewrite /xmeasurable
  | |- measurable_fun _ (fun _ => ?c) => exact: measurable_cst
  | |- measurable_fun _ (fun _ => if _ then _ else _) => apply: measurable_fun_ifT
  | |- measurable_fun _ (fun _ => _ || _) => apply: measurable_or
  | |- measurable_fun _ (fun _ => _ && _) => apply: measurable_and
  | |- measurable_fun _ (fun _ => _ == _) => first [apply: measurable_eqe|apply: measurable_fun_eqr]
  | |- measurable_fun _ (fun _ => _ < _) => apply: measurable_fun_ltr
  | |- measurable_fun _ (fun _ => _ <= _) => apply: measurable_fun_ler
  | |- measurable_fun _ (fun _ => Def _) => apply: xmeasurable_Def
  | |- measurable_fun _ (fun _ => EFin _) => apply/measurable_EFinP
  | |- measurable_fun _ (fun _ => mule _ _) => apply: emeasurable_funM
  | |- measurable_fun _ (fun _ => _ + _) => apply: measurable_funD
  | |- measurable_fun _ (fun _ => _ * _) => apply: measurable_funM
  | |- measurable_fun _ (fun _ => _ ^+ _) => apply: measurable_funX
  | |- measurable_fun _ (fun _ => _^-1) => apply: measurable_reciprocal
  | |- measurable_fun _ (fun _ => expR _) => apply: (measurableT_comp (@measurable_expR _))
  | |- measurable_fun _ (fun _ => ln _) => apply: (measurableT_comp measurable_logarithm)
  | |- measurable_fun _ (fun _ => real _) => exact: xmeasurable_real
  end.

Theorem axiom_measurable_constant : Axiom_measurable_constant.
Proof. by move=> *; exact: measurable_cst. Qed.
Theorem axiom_measurable_identity : Axiom_measurable_identity.
Proof. by move=> *; exact: measurable_id. Qed.
Theorem axiom_measurable_first : Axiom_measurable_first.
Proof. by move=> *; exact: measurable_fst. Qed.
Theorem axiom_measurable_second : Axiom_measurable_second.
Proof. by move=> *; exact: measurable_snd. Qed.
Theorem axiom_measurable_item : Axiom_measurable_item.
Proof.
move=> R d T i; rewrite /xitem integer_int.
by move=> _ B mB; rewrite setTI; apply: sub_sigma_algebra; exists i, B.
Qed.
Theorem axiom_measurable_composition : Axiom_measurable_composition.
Proof. by move=> R dT T dU U dV V g X mg mX; exact: measurableT_comp mg mX. Qed.
Theorem axiom_measurable_pair : Axiom_measurable_pair.
Proof. by move=> R dT T dU U dV V X Y; exact: measurable_fun_prod. Qed.
Theorem axiom_measurable_ite : Axiom_measurable_ite.
Proof. by move=> R d T A f g /xmeasurable_Prop; exact: xmeasurable_ite. Qed.

Theorem axiom_measurable_add : Axiom_measurable_add.
Proof.
move=> R d T f g mf mg; apply: (measurable_cases (F := fun a w => xadd a (g w)) mf);
  by apply: (measurable_cases (F := fun b w => xadd _ b) mg) => /=; by_form.
Qed.

Theorem axiom_measurable_mul : Axiom_measurable_mul.
Proof.
move=> R d T f g mf mg; apply: (measurable_cases (F := fun a w => xmul a (g w)) mf);
  by apply: (measurable_cases (F := fun b w => xmul _ b) mg) => /=; by_form.
Qed.

Theorem axiom_measurable_div : Axiom_measurable_div.
Proof.
move=> R d T f g mf mg; apply: (measurable_cases (F := fun b w => xdiv (f w) b) mg) => /=; by_form.
by apply: axiom_measurable_mul => //; by_form.
Qed.

Theorem axiom_measurable_power : Axiom_measurable_power.
Proof.
move=> R d T f g mf mg; apply: (measurable_cases (F := fun a w => xpower a (g w)) mf); try exact: measurable_cst.
apply: (measurable_cases (F := fun b w => xpower _ b) mg); rewrite /xpower; by_form.
apply: (measurable_integer (f := fun w => fin (real (g w)))
  (h := fun i w => if i is Some k then fin (real (f w) ^ k) else _)) => [|[[n|n]|]]; rewrite /exprz /powR; by_form.
apply: (@measurableT_comp _ _ _ _ _ _ (fun b : bool => b%:R : R)) => //; by_form.
Qed.

Theorem axiom_measurable_exp : Axiom_measurable_exp.
Proof. by move=> R d T f mf; apply: (measurable_cases (F := fun a _ => xexp a) mf) => /=; by_form. Qed.
Theorem axiom_measurable_log : Axiom_measurable_log.
Proof. by move=> R d T f mf; apply: (measurable_cases (F := fun a _ => xlog a) mf) => /=; by_form. Qed.
Theorem axiom_measurable_sqrt : Axiom_measurable_sqrt.
Proof.
move=> R d T f mf; apply: (measurable_cases (F := fun a _ => xsqrt a) mf) => /=; by_form.
exact: measurableT_comp (continuous_measurable_fun (@sqrt_continuous R)) (xmeasurable_real mf).
Qed.
Theorem axiom_measurable_sin : Axiom_measurable_sin.
Proof. by move=> R d T f; exact: xmeasurable_on_reals (continuous_measurable_fun (@continuous_sin R)). Qed.
Theorem axiom_measurable_cos : Axiom_measurable_cos.
Proof. by move=> R d T f; exact: xmeasurable_on_reals (continuous_measurable_fun (@continuous_cos R)). Qed.

Theorem axiom_measurable_factorial : Axiom_measurable_factorial.
Proof.
move=> R d T f mf; rewrite /xfactorial /natural.
by apply: (measurable_integer (h := fun i _ =>
  if (if i is Some (Posz n) then Some n else None) is Some n then fin (n`!%:R : R) else Undef) mf) => i; by_form.
Qed.

Theorem axiom_measurable_binomial : Axiom_measurable_binomial.
Proof.
move=> R d T f g mf mg; pose choose (i j : option int) : ext R :=
  match (if i is Some (Posz n) then Some n else None), j with
  | Some n, Some (Posz k) => fin 'C(n, k)%:R | Some _, Some _ => fin 0 | _, _ => Undef end.
apply: (measurable_integer (h := fun i w => choose i (integer (g w))) mf) => i.
by apply: (measurable_integer (h := fun j _ => choose i j) mg) => j; by_form.
Qed.

Theorem axiom_measurable_on_integers : Axiom_measurable_on_integers.
Proof.
move=> R phi; pose h (i : option int) (_ : R) := if i is Some k then phi (fin k%:~R) else fin 0.
rewrite (_ : (fun u => _) = fun u => h (integer (fin u)) u).
  by apply: measurable_integer => [|i]; [exact: xmeasurable_fin|exact: measurable_cst].
apply/funext => u; case E: integer => [k|]; first by rewrite (integerP E) xiteT//; exists k.
by rewrite xiteF// => -[k uk]; rewrite uk integer_int in E.
Qed.

Theorem axiom_measurable_le : Axiom_measurable_le.
Proof.
move=> R d T f g mf mg; apply/xmeasurable_Prop.
rewrite (_ : (fun w => _) = setT `&` [set w | (value (f w) <= value (g w))%E]
    `\` [set w | f w = Undef] `\` [set w | g w = Undef]).
  do 2 (apply: measurableD; last exact: xmeasurable_undefined).
  by apply: emeasurable_fun_le => //; exact: xmeasurable_value.
by apply/seteqP; split => w /=; case: (f w) (g w) => [a|] [b|] // [[[]]].
Qed.

Theorem axiom_measurable_integral : Axiom_measurable_integral.
Proof.
move=> R dT T dU U f nu mf; have mv := xmeasurable_value mf.
have mw w : xmeasurable (fun z => f w z) by exact: measurableT_comp mf (measurable_pair1 w).
rewrite (funext (fun w => xintegral_measurable nu (mw w))).
by_form.
  have := measurable_fun_xsection nu (xmeasurable_undefined mf); apply: eq_measurable_fun => w _.
  by rewrite /= xsectionE.
apply: axiom_measurable_add; apply: xmeasurable_Def; last apply: measurableT_comp => //.
  have := @measurable_fun_fubini_tonelli_F _ _ _ _ _ nu _ (measurable_funepos mv) (funepos_ge0 _).
  by apply: eq_measurable_fun => w _; apply: eq_integral => z _; rewrite !funeposE.
have := @measurable_fun_fubini_tonelli_F _ _ _ _ _ nu _ (measurable_funeneg mv) (funeneg_ge0 _).
by apply: eq_measurable_fun => w _; apply: eq_integral => z _; rewrite !funenegE.
Qed.

Theorem axiom_measurable_supremum : Axiom_measurable_supremum.
Proof.
move=> R d T I X mX; have some B : measurable B ->
    measurable [set w | exists2 k : int, I (fin k%:~R) & B (X (fin k%:~R) w)].
  move=> mB; rewrite -/(\bigcup_(k in [set k : int | I (fin k%:~R)]) X (fin k%:~R) @^-1` B) bigcup_mkcond.
  by apply: measurable_countable_union => k; case: ifPn => // /set_mem/mX/xmeasurable_preimage; apply.
apply: xmeasurable_ite; [|apply: xmeasurable_Def|exact: measurable_cst].
  have /some/measurableC := @xmeasurable_undefined R _ _ id (@measurable_id _ _ setT).
  by congr measurable; apply/seteqP; split => [w none k Ik E|w all [k /all]] //; apply: none; exists k.
apply: (measurability (ErealGenOInfty.measurableE R)) => _ [_ [x ->] <-]; rewrite setTI.
have /some := xmeasurable_preimage (@measurable_value R) (emeasurable_itv `]x%:E, +oo[).
congr measurable; apply/seteqP; split => w /=; rewrite in_itv/= andbT.
  by move=> [k Ik]; rewrite in_itv/= andbT => /lt_le_trans; apply; apply: ereal_sup_ubound; exists k.
by move=> /ereal_sup_gt[_ [k Ik <-] lt]; exists k; rewrite // in_itv/= andbT.
Qed.
