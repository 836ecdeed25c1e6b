package dev.weir.binding;

import dev.weir.expression.Expression;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@code remember} binding: it names values for the layers that run inside its call. */
record Remembering(Site site, Formula refuse) {
  private static final MethodHandle PUT = Handles.find(Frame.class, "put");

  static Layer link(Site site) {
    Map<String, Expression> remembered = site.binding.parsed.remembered();
    String[] names = new String[remembered.size()];
    MethodType withFrame = site.entry.insertParameterTypes(0, Object.class);
    MethodHandle fill =
        Handles.leading(
            MethodHandles.insertArguments(
                Handles.find(Remembering.class, "publish"), 0, (Object) names),
            withFrame);
    int index = 0;
    for (Map.Entry<String, Expression> entry : remembered.entrySet()) {
      MethodHandle value =
          site.value("remember." + entry.getKey(), entry.getValue(), site.parameters(), null);
      fill =
          MethodHandles.foldArguments(
              fill,
              MethodHandles.collectArguments(
                  MethodHandles.insertArguments(PUT, 1, index), 1, value));
      names[index++] = entry.getKey().intern();
    }
    MethodHandle enter = MethodHandles.foldArguments(fill, Frame.OPEN);
    MethodHandle answer = site.exitOf(new Remembering(site, new Formula(Refuser.statements(site))));
    MethodHandle exit =
        MethodHandles.guardWithTest(
            Handles.leading(Handles.after(1, Handles.find(Judge.class, "threw")), site.exit),
            answer,
            Handles.leading(Frame.CLOSE_AND_PASS, site.exit));
    return new Layer(
        site.ifApplicable(
            Handles.bound(site.binding.environment.limits(), "isOn"), Handles.after(1, enter)),
        exit);
  }

  static Frame publish(String[] names, Frame frame) {
    frame.remember(names);
    return frame;
  }

  /** Answers a default refusal that is leaving the method; any other exception goes on its way. */
  @Nullable Object exit(
      Frame frame, @Nullable Object result, Throwable thrown, @Nullable Object[] call)
      throws Throwable {
    Object answer = Site.FAILED;
    try {
      if (Judge.findCause(thrown, RefusedException.class::isInstance)
          instanceof RefusedException refused) {
        answer = refuse.of(call, refused.refusal);
      }
    } finally {
      frame.close();
    }
    return answer == Site.FAILED ? Layer.pass(result, thrown) : Refuser.deliver(site, answer);
  }
}
