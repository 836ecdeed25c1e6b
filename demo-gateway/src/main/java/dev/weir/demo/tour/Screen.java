package dev.weir.demo.tour;

import com.fasterxml.jackson.databind.JsonNode;

/** The tour's layout: prose, requests with their answers, and the gateway's log. */
final class Screen {
  private static final String BOLD = "1";
  private static final String DIM = "2";
  private static final String RED = "31";
  private static final String GREEN = "32";
  private static final String YELLOW = "33";

  private final boolean colored;

  Screen(boolean colored) {
    this.colored = colored;
  }

  void chapter(String title, String introduction) {
    System.out.println();
    System.out.println(paint(BOLD, title));
    System.out.println(introduction.indent(2));
  }

  void say(String text) {
    System.out.println();
    System.out.print(text.indent(2));
  }

  void exchange(String request, Answer answer) {
    String color =
        switch (answer.kind()) {
          case ACCEPTED -> GREEN;
          case REJECTED -> YELLOW;
          case LIMITED -> RED;
        };
    System.out.printf("  %-44s -> %s%n", request, paint(color, answer.summary()));
    JsonNode error = answer.error();
    if (error != null) {
      System.out.print(error.toPrettyString().replace("\" : ", "\": ").indent(6));
    }
  }

  void log(String line) {
    System.out.println(paint(DIM, "  | " + line));
  }

  private String paint(String style, String text) {
    return colored ? "\u001b[" + style + "m" + text + "\u001b[0m" : text;
  }
}
