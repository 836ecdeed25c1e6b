package dev.weir.agent.cli;

import dev.weir.agent.control.Attacher;
import dev.weir.agent.control.ControlFolders;
import dev.weir.agent.control.Reply;
import dev.weir.agent.control.Request.Verb;
import dev.weir.agent.control.TargetJvm;
import dev.weir.agent.status.Locks;
import dev.weir.config.ConfigReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The commands and their help. Each that talks to a running JVM is a method here. */
@Command(
    name = "weir",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = OwnJar.class,
    description = "Rate limits for a JVM server, with no change to its code.",
    footer = {
      "",
      "Here, weir stands for java -jar weir-agent.jar. Examples:",
      "  weir init",
      "  java -javaagent:weir-agent.jar=weir.json -jar app.jar",
      "  weir status",
      "  weir why 203.0.113.7 --account alice",
      "  weir unlock 203.0.113.7",
      "",
      "Exit codes: 0 done, 1 bad config or failure, 2 bad usage,",
      "3 no such JVM or no answer, 4 nothing to unlock or forget."
    },
    subcommands = {InitCommand.class, CheckCommand.class},
    addMethodSubcommands = false)
final class CommandSet {
  private static final String PID = "The JVM's process id. Leave it out if only one runs Weir.";
  private static final String NAME = "The name as the user types it.";

  /** Leaves the rest of the status on the screen. */
  private static final int TABLE_LOCKS = 10;

  private static final int JSON_LOCKS = 1000;
  private static final String LOCKS =
      "List up to N rows of each kind (default "
          + TABLE_LOCKS
          + "; "
          + JSON_LOCKS
          + " with --json).";
  private static final long[] UNITS = {1, 60, 3600, 86_400};
  private static final long LONGEST_BLOCK_SECONDS = TimeUnit.DAYS.toSeconds(365);
  private static final long WATCH_MILLIS = 1000;
  private static final String CLEAR_SCREEN = "\033[H\033[2J";

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  /** A command's words, of which the first may be a pid. */
  private record Operands(@Nullable Long pid, List<String> rest) {
    static Operands of(@Nullable List<String> given) {
      List<String> words = Objects.requireNonNullElse(given, List.of());
      return !words.isEmpty() && words.get(0).matches("\\d{1,18}")
          ? new Operands(Long.valueOf(words.get(0)), words.subList(1, words.size()))
          : new Operands(null, words);
    }
  }

  @Command(
      description = "Show the mode, the bindings, the counts, and who is attacked or locked out.",
      footer =
          "%nExamples:%n  weir status%n  weir status 4242 --watch%n  weir status --json | jq .locks")
  int status(
      @Parameters(arity = "0..1", paramLabel = "PID", description = PID) @Nullable Long pid,
      @Option(names = "--json", description = "Print one JSON object on one line.") boolean json,
      @Option(
              names = "--check",
              description = "Exit with 1 if a binding has failed or there is a gap.")
          boolean check,
      @Option(names = "--watch", description = "Print again every second, until Ctrl-C.")
          boolean watch,
      @Option(names = "--locks", paramLabel = "N", description = LOCKS) @Nullable Integer locks)
      throws InterruptedException {
    int listed = Objects.requireNonNullElse(locks, json ? JSON_LOCKS : TABLE_LOCKS);
    if (listed < 0 || listed > Locks.MAX_LISTED) {
      throw misuse("status", "--locks takes 0 to " + Locks.MAX_LISTED + ".");
    }
    boolean screen = !json && Ansi.AUTO.enabled();
    Verb table = screen ? Verb.STATUS_IN_COLOR : Verb.STATUS;
    TargetJvm jvm = TargetJvm.find(pid);
    while (true) {
      Reply reply = jvm.ask(json ? Verb.STATUS_AS_JSON : table, Integer.toString(listed));
      if (watch && !json) {
        spec.commandLine().getOut().print(screen ? CLEAR_SCREEN : "\n");
      }
      int code = print(reply);
      if (check && code == Reply.DONE) {
        Reply verdict = jvm.ask(Verb.CHECK, "");
        code = verdict.code() == Reply.DONE ? code : print(verdict);
      }
      // The error is a pipe whose reader has gone.
      if (!watch || code != Reply.DONE || System.out.checkError()) {
        return code;
      }
      Thread.sleep(WATCH_MILLIS);
    }
  }

  @Command(
      customSynopsis = {"weir why [PID] [ADDRESS] [--account NAME]", "       weir why [PID] KEY"},
      description = "Explain why a user is refused, and what would end it.",
      footer = "%nExamples:%n  weir why --account alice%n  weir why 203.0.113.7 --account alice")
  int why(
      @Parameters(
              arity = "0..2",
              paramLabel = "[PID] ADDRESS",
              hideParamSyntax = true,
              description = {
                PID,
                "The address is the user's own, not a proxy's, or a range. A budget's key, such as a user, shows its plan, use and reset."
              })
          @Nullable List<String> words,
      @Option(names = "--account", paramLabel = "NAME", description = NAME)
          @Nullable String account) {
    Operands operands = Operands.of(words);
    if (operands.rest().size() > 1 || (operands.rest().isEmpty() && account == null)) {
      throw misuse("why", "Give a key, or an address, or --account. A pid comes first.");
    }
    String subject =
        String.join("", operands.rest()).strip() + (account == null ? "" : "\n" + account);
    return print(TargetJvm.find(operands.pid()).ask(Verb.WHY, subject));
  }

  @Command(
      customSynopsis = {
        "weir unlock [PID] CALLER",
        "       weir unlock [PID] --account NAME",
        "       weir unlock [PID] --all [--budgets]"
      },
      description = "Free a caller, an account or a budget's key, or clear every count.",
      footer = {
        "%nExamples:%n  weir unlock 203.0.113.7%n  weir unlock 4242 2001:db8:0:1::/64",
        "  weir unlock --account alice%n  weir unlock 4242 --all"
      })
  int unlock(
      @Parameters(
              arity = "0..2",
              paramLabel = "[PID] CALLER",
              hideParamSyntax = true,
              description = {
                PID,
                "The caller is an address, a range, or a name as status prints it. For a budget it may also"
                    + " be a user, a header's value or a key's id."
              })
          @Nullable List<String> words,
      @Option(names = "--all", description = "Clear every lockout, failure and cooldown.")
          boolean all,
      @Option(names = "--budgets", description = "With --all, refill every budget too.")
          boolean budgets,
      @Option(
              names = "--account",
              paramLabel = "NAME",
              description = "Free an account, everywhere.")
          @Nullable String account) {
    Operands operands = Operands.of(words);
    if (operands.rest().size() + (account == null ? 0 : 1) + (all ? 1 : 0) != 1) {
      throw misuse("unlock", "Give one caller, or --account, or --all. A pid comes first.");
    } else if (budgets && !all) {
      throw misuse("unlock", "--budgets goes with --all.");
    }
    TargetJvm jvm = TargetJvm.find(operands.pid());
    if (account != null) {
      return print(jvm.ask(Verb.UNLOCK_ACCOUNT, account));
    }
    return print(
        all
            ? jvm.ask(Verb.UNLOCK_ALL, budgets ? "budgets" : "")
            : jvm.ask(Verb.UNLOCK, operands.rest().get(0)));
  }

  @Command(
      description = "End an account's familiar places. It is the step after a password reset.",
      footer = {"", "Example:", "  weir forget --account alice"})
  int forget(
      @Parameters(arity = "0..1", paramLabel = "PID", description = PID) @Nullable Long pid,
      @Option(names = "--account", paramLabel = "NAME", required = true, description = NAME)
          String account) {
    return print(TargetJvm.find(pid).ask(Verb.FORGET, account));
  }

  @Command(
      description = "Make a network a familiar place, for one account alone.",
      footer = {"", "Example:", "  weir trust --account alice --from 203.0.113.7"})
  int trust(
      @Parameters(arity = "0..1", paramLabel = "PID", description = PID) @Nullable Long pid,
      @Option(names = "--account", paramLabel = "NAME", required = true, description = NAME)
          String account,
      @Option(
              names = "--from",
              paramLabel = "ADDRESS",
              required = true,
              description = "The user's own address.")
          String address) {
    return print(TargetJvm.find(pid).ask(Verb.TRUST, address.strip() + "\n" + account));
  }

  @Command(
      customSynopsis = "weir block [PID] RANGE --for TIME",
      description = "Refuse a range's logins and limited routes. Unlock ends it early.",
      footer = {"", "Example:", "  weir block 203.0.113.0/24 --for 1h"})
  int block(
      @Parameters(
              arity = "1..2",
              paramLabel = "[PID] RANGE",
              hideParamSyntax = true,
              description = {PID, "The range is an address, or one in CIDR form."})
          List<String> words,
      @Option(
              names = "--for",
              paramLabel = "TIME",
              required = true,
              description = "Such as 90s, 30m, 1h or 7d.")
          String time) {
    Operands operands = Operands.of(words);
    Matcher parts = Pattern.compile("(\\d{1,8})([smhd])").matcher(time);
    long seconds =
        parts.matches()
            ? Long.parseLong(parts.group(1)) * UNITS["smhd".indexOf(parts.group(2))]
            : 0;
    if (operands.rest().size() != 1) {
      throw misuse("block", "Give one range. A pid comes first.");
    } else if (seconds == 0 || seconds > LONGEST_BLOCK_SECONDS) {
      throw misuse(
          "block", "--for takes 1s to 365d, such as 30m or 1h. For good, use deny in the file.");
    }
    String subject = operands.rest().get(0).strip() + "\n" + seconds;
    return print(TargetJvm.find(operands.pid()).ask(Verb.BLOCK, subject));
  }

  @Command(
      description = "Protect a JVM that is already running.",
      footer = {"", "Example:", "  weir attach 4242 weir.json"})
  int attach(
      @Parameters(paramLabel = "PID", description = "The JVM's process id.") long pid,
      @Parameters(paramLabel = "CONFIG", description = "The weir.json to run with.") Path config) {
    // A plain mistake is found before anything is loaded into the JVM.
    ConfigReader.read(config);
    Reply reply = Attacher.attach(OwnJar.file(), pid, config);
    if (reply.code() == Reply.DONE) {
      Reply status = TargetJvm.find(pid).ask(Verb.STATUS, Integer.toString(TABLE_LOCKS));
      reply = new Reply(status.code(), "Attached.\n\n" + status.text());
    }
    return print(reply);
  }

  @Command(
      description = "Take Weir out of a JVM, and restore its classes.",
      footer = {"", "Example:", "  weir detach 4242"})
  int detach(
      @Parameters(arity = "0..1", paramLabel = "PID", description = PID) @Nullable Long pid) {
    TargetJvm jvm = TargetJvm.find(pid);
    Reply reply = jvm.ask(Verb.DETACH, "");
    if (reply.code() == Reply.DONE) {
      // On Windows the JVM could not remove it while this request's file was open.
      ControlFolders.delete(jvm.folder());
    }
    return print(reply);
  }

  /** Returns the exit code. */
  private int print(Reply reply) {
    if (reply.code() == Reply.DONE) {
      spec.commandLine().getOut().println(reply.text());
    } else {
      spec.commandLine().getErr().println("weir: " + reply.text());
    }
    return reply.code();
  }

  private ParameterException misuse(String command, String problem) {
    return new ParameterException(spec.subcommands().get(command), problem);
  }
}
