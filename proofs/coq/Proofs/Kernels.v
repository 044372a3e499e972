(* Kernels: integrals against a distribution that depends on a point, and the joint distribution. *)
From Pbsym Require Import Statements Basics Integration Products.
From mathcomp Require Import kernel.
Set Implicit Arguments. Unset Strict Implicit.
Local Open Scope ereal_scope.

Section Giry.
Context {R : realType} {d e} {T : measurableType d} {U : measurableType e}.
Lemma measurable_measP (K : T -> meas R U) :
  xmeasurable K <-> forall B, measurable B -> measurable_fun setT (fun w => K w B).
Proof.
split=> [mK B mB _ C mC|mK].
  by apply: (mK _ [set mu : meas R U | C (mu B)]) => //; apply: sub_sigma_algebra; exists (exist _ B mB), C.
apply: (measurable_coordinates (c := fun (B : {B : set U | measurable B}) (mu : meas R U) => mu (sval B))) => //.
by move=> [B mB]; exact: mK.
Qed.
End Giry.

Section Kernel.
Context {R : realType} {d e} {T : measurableType d} {U : measurableType e} (K : T -> meas R U).
Hypotheses (K1 : forall w, xis_probability (K w)) (mK : xmeasurable K).

(* K as a probability kernel of the library. *)
Definition as_kernel of (forall w, xis_probability (K w)) & xmeasurable K : T -> {measure set U -> \bar R} := K.
HB.instance Definition _ := isKernel.Build _ _ _ _ _ (as_kernel K1 mK) ((measurable_measP K).1 mK).
HB.instance Definition _ := Kernel_isProbability.Build _ _ _ _ _ (as_kernel K1 mK) K1.
Definition kernel_of : R.-pker T ~> U := as_kernel K1 mK.

Lemma measurable_kernel_section A : measurable A -> measurable_fun setT (fun w => K w (xsection A w)).
Proof. by move=> /mem_set; exact: (measurable_fun_xsection_finite_kernel kernel_of). Qed.
Lemma measurable_kernel_ge0 (g : T * U -> \bar R) : measurable_fun setT g -> (forall p, 0 <= g p) ->
  measurable_fun setT (fun w => \int[K w]_z g (w, z)).
Proof. by move=> mg g0; exact: (measurable_fun_integral_finite_kernel g kernel_of). Qed.

Lemma measurable_kernel_xintegral (f : T * U -> ext R) :
  xmeasurable f -> xmeasurable (fun w => xintegral (K w) (fun z => f (w, z))).
Proof.
move=> mf; pose g p := value (f p); have mg : measurable_fun setT g := xmeasurable_value mf.
pose p w := \int[K w]_z g^\+ (w, z); pose n w := \int[K w]_z g^\- (w, z).
have mp : measurable_fun setT p by apply: measurable_kernel_ge0 => //; exact: measurable_funepos.
have mn : measurable_fun setT n by apply: measurable_kernel_ge0 => //; exact: measurable_funeneg.
rewrite (_ : (fun w => _) = fun w => if K w (xsection [set p | f p = Undef] w) == 0 then
    if (p w < +oo) || (n w < +oo) then Def (p w - n w) else Undef else Undef).
  apply: measurable_fun_ifT => //.
    apply: (measurableT_comp (f := eq_op^~ 0)); last exact/measurable_kernel_section/xmeasurable_undefined.
    by apply: (measurable_fun_bool true); rewrite setTI (_ : _ @^-1` _ = [set 0])//; apply/seteqP; split => x /eqP.
  apply: measurable_fun_ifT => //; last exact/xmeasurable_Def/emeasurable_funB.
  by apply: measurable_or; apply: (measurable_fun_bool true); exact: emeasurable_fun_infty_o.
apply/funext => w; rewrite xintegral_measurable; last exact: measurableT_comp mf (measurable_pair1 w).
rewrite -xsub_ge0 ?integral_ge0// xsectionE.
by congr (if _ then xsub (Def _) (Def _) else _); apply: eq_integral => z _; rewrite ?funeposE ?funenegE.
Qed.
End Kernel.

Section Joint.
Context {R : realType} {d e} {T : measurableType d} {U : measurableType e} (P : meas R T) (K : T -> meas R U).
Hypotheses (P1 : xis_probability P) (K1 : forall w, xis_probability (K w)) (mK : xmeasurable K).

(* The joint distribution is the library's composition of P with the kernel that pairs w with a draw of K w. *)
Let paired (p : T * T) := image_law (K p.2) (pair p.2).
Let pairedE p A : measurable A -> paired p A = K p.2 (xsection A p.2).
Proof. by move=> mA; rewrite image_lawE ?xsectionE//; exact: measurable_pair1. Qed.
Let mpaired : xmeasurable paired.
Proof.
apply/measurable_measP => A mA; under eq_fun do rewrite pairedE//.
exact: measurableT_comp (measurable_kernel_section K1 mK mA) measurable_snd.
Qed.
Let l := @kernel_of _ _ _ T _ (fun=> P) (fun=> P1) (measurable_cst _).
Let k := @kernel_of _ _ _ _ _ paired (fun=> image_law_probability _ _) mpaired.
Let composedE A : measurable A -> mkcomp l k point A = \int[P]_w K w (xsection A w).
Proof. by move=> mA; apply: eq_integral => w _; exact: pairedE. Qed.

Lemma xjointE A : measurable A -> xjoint P K A = \int[P]_w K w (xsection A w).
Proof.
move=> mA; rewrite -composedE// -[RHS]distribution_withE//.
  rewrite /xjoint /distribution_with (_ : measure_with _ = measure_with (mkcomp l k point))//; congr get.
  by apply/seteqP; split => mu E B mB; rewrite E// composedE.
rewrite composedE//; under eq_integral do rewrite xsectionE preimage_setT K1.
by rewrite integral_cst// mul1e.
Qed.
Lemma ge0_integral_xjoint (g : T * U -> \bar R) : measurable_fun setT g -> (forall p, 0 <= g p) ->
  \int[xjoint P K]_p g p = \int[P]_w \int[K w]_z g (w, z).
Proof.
move=> mg g0; rewrite (eq_measure_integral (mkcomp l k point)) => [|A mA _]; last by rewrite composedE// -xjointE.
rewrite (integral_kcomp l k)//; apply: eq_integral => w _.
by apply: (ge0_integral_change (measurable_pair1 w)) => // A mA; rewrite -xsectionE; exact: (pairedE (point, w)).
Qed.
Lemma xjoint_ae (A : T * U -> Prop) : {ae xjoint P K, forall p, A p} -> {ae P, forall w, {ae K w, forall z, A (w, z)}}.
Proof.
move=> [N [mN N0 AN]]; have : ae_eq P setT (fun w => K w (xsection N w)) (cst 0).
  apply/ae_eq_integral_abs => //; first exact: measurable_kernel_section.
  by under eq_integral do rewrite gee0_abs//; rewrite -xjointE.
apply: filterS => w /(_ I) w0; exists (xsection N w); split => //; first exact: measurable_xsection.
by move=> z /AN /mem_set.
Qed.

(* Fubini's theorem, whenever the integral is defined. *)
Lemma xintegral_xjoint h : xintegral (xjoint P K) h <> Undef ->
  xintegral (xjoint P K) h = xintegral P (fun w => xintegral (K w) (fun z => h (w, z))).
Proof.
case E: (xintegral _ h) => [a|//] _; have [g [mg hg]] := xintegral_version E.
have mgp := measurable_funepos mg; have mgn := measurable_funeneg mg.
rewrite [X in a = X]integralE !ge0_integral_xjoint// => ok ->.
pose p w := \int[K w]_z g^\+ (w, z); pose n w := \int[K w]_z g^\- (w, z).
have mp : measurable_fun setT p by exact: measurable_kernel_ge0.
have mn : measurable_fun setT n by exact: measurable_kernel_ge0.
have [p0 n0] : (forall w, 0 <= p w) /\ (forall w, 0 <= n w) by split => w; exact: integral_ge0.
have finite q : measurable_fun setT q -> (forall w, 0 <= q w) -> \int[P]_w q w < +oo -> {ae P, forall w, q w < +oo}.
  move=> mq q0 qoo; have /(integrable_ae measurableT) : P.-integrable setT q.
    by apply/integrableP; split => //; under eq_integral do rewrite gee0_abs//.
  by apply: filterS => w /(_ I); rewrite ge0_fin_numE.
have pn : {ae P, forall w, (p w < +oo) || (n w < +oo)}.
  by case: ok => [/(finite _ mp p0)|/(finite _ mn n0)]; apply: filterS => w ->; rewrite ?orbT.
rewrite -(xintegral_difference mp mn)//; apply: xintegral_ae.
apply: filterS2 pn (xjoint_ae hg) => w pn /xintegral_ae ->.
rewrite xintegral_Def; last exact: measurableT_comp mg (measurable_pair1 w).
have := xsub_ge0 (p0 w) (n0 w); rewrite pn => <-.
by congr (xsub (Def _) (Def _)); apply: eq_integral => z _; rewrite ?funeposE ?funenegE.
Qed.
End Joint.

Lemma xproduct_xjoint {R : realType} {d e} {T : measurableType d} {U : measurableType e} (P : meas R T) (Q : meas R U) :
  xis_probability P -> xis_probability Q -> xproduct_measure P Q = xjoint P (fun=> Q).
Proof. by move=> P1 Q1; apply: meas_ext => A mA; rewrite xproduct_measureE// xjointE//; exact: measurable_cst. Qed.

Theorem signature_joint_1 : Signature_joint_1.
Proof. by move=> *; exact: distribution_with_probability. Qed.

Theorem axiom_product_joint : Axiom_product_joint.
Proof. by move=> R d T e U; exact: xproduct_xjoint. Qed.

Theorem axiom_joint_integral : Axiom_joint_integral.
Proof. by move=> R d T e U K P h K1 P1 mK ok; apply: xintegral_xjoint => // E; rewrite E in ok. Qed.

Theorem axiom_measurable_kernel_integral : Axiom_measurable_kernel_integral.
Proof. by move=> R d T e U K f K1 mK; exact: measurable_kernel_xintegral. Qed.

Theorem axiom_measurable_sample : Axiom_measurable_sample.
Proof.
move=> R d T e U K n K1 mK; rewrite /xiid natural_nat.
elim: n => [|n IH]; first exact: (measurable_cst point).
apply/measurable_measP => A mA; have mB := xmeasurable_preimage (measurable_put n.+1) mA.
under [X in measurable_fun _ X]eq_fun do rewrite drawsS// xproduct_measureE//.
apply: (@measurable_kernel_ge0 _ _ _ _ _ _ (fun w => draws_probability _ _) IH
  (fun p => K p.1 (xsection (put n.+1 @^-1` A) p.2))) => //.
apply: (@measurable_kernel_section _ _ _ _ _ (fun p : T * sequences U => K p.1) _ _
  [set q | A (put n.+1 (q.1.2, q.2))]) => //; first exact: measurableT_comp mK measurable_fst.
apply: (xmeasurable_preimage _ mB (f := fun q : T * sequences U * U => (q.1.2, q.2))).
by apply: measurable_fun_prod => //; exact: measurableT_comp.
Qed.
