#include "helpers.hpp"

namespace jackdaw::usage {
namespace {

Model xmiOf(const std::string& elements) {
    return modelOf("m.uml", "<uml:Model xmlns:xmi='x' xmlns:uml='u'>" + elements + "</uml:Model>");
}

} // namespace

TEST(Xmi, ExpandsASubmachineThroughItsExitPoint) {
    EXPECT_THAT(arcsOf(xmiOf(R"(
<packagedElement xmi:type="uml:StateMachine" xmi:id="inner"><region>
  <subvertex xmi:type="uml:Pseudostate" xmi:id="i2"/><subvertex xmi:type="uml:State" xmi:id="w" name="Wait"/>
  <transition xmi:id="t3" source="i2" target="w"/>
  <transition xmi:id="t4" source="w" target="out"><trigger xmi:id="g" event="e"/></transition>
  <transition xmi:id="t5" source="w" target="w" name="tick"/>
</region><connectionPoint xmi:type="uml:Pseudostate" xmi:id="out" kind="exitPoint"/></packagedElement>
<packagedElement xmi:type="uml:StateMachine" xmi:id="outer"><region>
  <subvertex xmi:type="uml:Pseudostate" xmi:id="i"/><subvertex xmi:type="uml:FinalState" xmi:id="f" name="Done"/>
  <subvertex xmi:type="uml:State" xmi:id="s" name="S" submachine="inner"><connection xmi:id="c" exit="out"/></subvertex>
  <transition xmi:id="t1" source="i" target="s"/>
  <transition xmi:id="t2" source="c" target="f"><guard><specification body="all is well"/></guard></transition>
</region></packagedElement>
<packagedElement xmi:type="uml:Signal" xmi:id="sig" name="stop"/>
<packagedElement xmi:type="uml:SignalEvent" xmi:id="e" signal="sig"/>
<Usage base_Transition="t4" probability="0.2"/>)")),
                UnorderedElementsAre("Enter --> Wait 1", "Wait --stop [all is well]--> Done 0.2",
                                     "Wait --tick--> Wait 0.8"));
}

TEST(Xmi, OrdersMessagesByTheirFragments) {
    EXPECT_THAT(usesOf(xmiOf(R"(<packagedElement xmi:type="uml:Interaction" xmi:id="i">
<fragment xmi:type="uml:MessageOccurrenceSpecification" xmi:id="a"/>
<fragment xmi:type="uml:CombinedFragment" interactionOperator="loop"><operand>
  <guard><minint/><maxint value="2"/></guard><fragment xmi:type="uml:MessageOccurrenceSpecification" xmi:id="b"/>
</operand></fragment>
<message xmi:id="m2" name="read" sendEvent="b"/><message xmi:id="m1" name="open" sendEvent="a"/>
</packagedElement>)")),
                UnorderedElementsAre("open", "open read", "open read read"));
}

TEST(GraphMl, ReadsGraphWalkersLabels) {
    EXPECT_THAT(arcsOf(modelOf("m.graphml", R"(<graphml xmlns:y="y"><graph>
<node id="0"><y:NodeLabel>Start</y:NodeLabel></node><node id="1"><y:NodeLabel>v_A
INIT: n = 1; REQTAG: R1</y:NodeLabel></node><node id="2"><y:NodeLabel>v_B</y:NodeLabel></node>
<node id="3"><y:UMLNoteNode><y:NodeLabel>A note</y:NodeLabel></y:UMLNoteNode></node>
<edge source="0" target="1"><y:EdgeLabel>e_In / n = n / 1 + 1;</y:EdgeLabel></edge>
<edge source="1" target="2"><y:EdgeLabel>e_Yes [n == 2] weight=0.3</y:EdgeLabel></edge>
<edge source="1" target="2"><y:EdgeLabel>e_Maybe [isReady()]</y:EdgeLabel></edge>
<edge source="1" target="1"><y:EdgeLabel>e_No BLOCKED</y:EdgeLabel></edge>
</graph></graphml>)")),
                UnorderedElementsAre("Start --e_In--> v_A 1", "v_A --e_Yes--> v_B 0.3",
                                     "v_A --e_Maybe [isReady()]--> v_B 0.7"));
}

} // namespace jackdaw::usage
