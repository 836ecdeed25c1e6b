package dev.weir.config;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;

/** Words Jackson's errors anew: its own text quotes the file, and so could print a secret. */
final class SyntaxErrors {
  static final String BAD_ENCODING = "this is not valid UTF-8 text. Save the file as UTF-8.";
  static final String BAD_ESCAPE =
      "a backslash in a string starts an escape. Write \\\\ for a backslash, or / in a path.";
  static final String TRAILING_TEXT =
      "text follows the } that ends the config. Remove it, or look for a } too many above.";

  private SyntaxErrors() {}

  static String describe(JsonProcessingException e) {
    String original = String.valueOf(e.getOriginalMessage());
    if (e instanceof StreamConstraintsException) {
      return "a key or a number is far too long. Shorten it.";
    }
    if (e instanceof JsonEOFException || original.startsWith("Unexpected end-of-input")) {
      return "the file ends before its last } or ]. Add what is missing; was it only half written?";
    }
    if (original.startsWith("Unexpected close marker")) {
      return "this bracket does not match the one that is open. Check the { } and [ ] above.";
    }
    if (original.startsWith("Unrecognized token")) {
      return "a value is a bare word. Put text in quotes; true and false are in lower case.";
    }
    if (original.contains("character escape")) {
      return BAD_ESCAPE;
    }
    if (original.contains("numeric value")) {
      return "a number is malformed. Write plain digits, with no leading zero.";
    }
    if (original.contains("expecting comma")) {
      return "a comma is missing here or on the line above, or a value has a stray character."
          + " Put a comma between entries, text in quotes, and numbers in plain digits.";
    }
    if (original.contains("expecting a colon")) {
      return "a key has no colon after it. Write key: value, a key with punctuation in quotes,"
          + " and numbers without separators.";
    }
    if (original.contains("field name")) {
      return "a key is expected here. Remove the stray character or comma.";
    }
    return "a value is expected here. Write a string in quotes, a number, true, false, { } or [ ].";
  }
}
