package dev.weir.binding;

import static dev.weir.binding.Rig.PEER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.ArgumentMatchers.isNull;
import static org.mockito.ArgumentMatchers.same;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.inOrder;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import dev.weir.config.ExpressionKey;
import dev.weir.limit.lockout.Verdict;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.mockito.InOrder;
import org.mockito.stubbing.OngoingStubbing;

/** What any gate is told, and when. */
class GateLayerTest {
  interface AnyGate extends Gate {
    Object enter(
        Frame frame,
        @Given(ExpressionKey.OPERATION) Object operation,
        @Given(ExpressionKey.CREDENTIAL) Object credential,
        @Given(ExpressionKey.ACCOUNT) Object account,
        @Given(ExpressionKey.ADDRESS) Object address,
        Object[] call);
  }

  private final AnyGate gate = mock(AnyGate.class);
  private Rig rig;
  private Layer layer;

  @AfterEach
  void noFrameIsLeftOpen() {
    Frame frame = Frame.open();
    frame.close();
    assertThat(frame.depth).isZero();
  }

  @Test
  void aGateGetsTheValuesThatItAsksForAndThenTheVerdict() throws Throwable {
    link("check " + Rig.GATE + ", credential: '$2'");
    char[] password = {'x'};

    Object state = enter("alice", password);
    verify(gate, never()).exit(any(), any());
    assertThat(exit(state, false, null)).isEqualTo(false);

    InOrder order = inOrder(gate);
    order
        .verify(gate)
        .enter(same((Frame) state), eq("check"), same(password), eq("alice"), eq(PEER), isNull());
    order.verify(gate).exit((Frame) state, Verdict.WRONG);
  }

  @Test
  void itHearsNothingOfACallThatWhenOrOperationsLeaveOut() throws Throwable {
    link(
        "check limit: 'two', address: '$0', when: '$2 == null', operation: '$1', operations: ['a*']");

    assertThat(enter("add", "something")).isNull();
    assertThat(enter("list", null)).isNull();
    verify(gate, never()).enter(any(), any(), any(), any(), any(), any());
    assertThat(exit(enter("add", null), "done", null)).isEqualTo("done");
  }

  @Test
  void anOutageIsNeutralAndGoesOnItsWay() throws Throwable {
    link("check " + Rig.GATE);
    Object state = enter("alice", null);
    RuntimeException outage = new IllegalStateException();

    assertThatThrownBy(() -> exit(state, null, outage)).isSameAs(outage);
    verify(gate).exit((Frame) state, Verdict.NEUTRAL);
  }

  @Test
  void aStackOverflowInEitherHalfClosesTheFrame() throws Throwable {
    link("check " + Rig.GATE);
    doThrow(new StackOverflowError()).when(gate).exit(any(), any());
    Object state = enter("alice", null);
    assertThatThrownBy(() -> exit(state, true, null)).isInstanceOf(StackOverflowError.class);
    noFrameIsLeftOpen();

    whenEntered().thenThrow(new StackOverflowError());
    assertThatThrownBy(() -> enter("alice", null)).isInstanceOf(StackOverflowError.class);
  }

  @Test
  void aGateThatKeepsItsCallHearsOfTheStagesEndBeforeTheHostDoes() throws Throwable {
    when(gate.keepsCall()).thenReturn(true);
    link("later " + Rig.GATE);
    CompletableFuture<Boolean> stage = new CompletableFuture<>();
    Runnable host = mock(Runnable.class);
    Frame frame = (Frame) enter("alice", null);

    ((CompletableFuture<?>) exit(frame, stage, null)).thenRun(host);
    verify(gate, never()).exit(any(), any());
    stage.complete(true);

    InOrder order = inOrder(gate, host);
    order.verify(gate).returned(frame);
    order.verify(gate).exit(frame, Verdict.RIGHT);
    order.verify(host).run();
  }

  @Test
  void aCancellationIsNoEnd() throws Throwable {
    when(gate.keepsCall()).thenReturn(true);
    link("later " + Rig.GATE);
    CompletableFuture<Boolean> stage = new CompletableFuture<>();
    Frame frame = (Frame) enter("alice", null);

    ((CompletableFuture<?>) exit(frame, stage, null)).cancel(true);

    assertThat(stage).isCancelled();
    verify(gate).cancel(frame);
    verify(gate, never()).exit(any(), any());
  }

  private void link(String binding) {
    rig = new Rig(binding);
    whenEntered().thenAnswer(call -> call.getArgument(0));
    JoinPoint point = rig.site(0);
    layer =
        GateLayer.link(point, point.binding.limit, gate, Headers.link(point)).passingNullState();
  }

  private OngoingStubbing<Object> whenEntered() {
    return when(gate.enter(any(), any(), any(), any(), any(), any()));
  }

  private Object enter(String user, Object password) throws Throwable {
    return layer.enter().invokeWithArguments(rig, PEER, user, password, null);
  }

  private Object exit(Object state, Object result, Throwable thrown) throws Throwable {
    return layer.exit().invokeWithArguments(state, result, thrown, rig, PEER, null, null, null);
  }
}
