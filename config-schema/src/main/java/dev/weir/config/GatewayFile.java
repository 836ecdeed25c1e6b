package dev.weir.config;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The gateway's own file, with {@code $include} resolved as OpenClaw does it: the files are merged
 * in order, and then the keys beside the directive. Only includes that could hold a key of {@link
 * GatewayBlock} are opened.
 */
record GatewayFile(Path file, int depth, List<Path> opened) {
  static final String INCLUDE = "$include";

  /** OpenClaw's limit. It also ends a cycle. */
  private static final int MAX_DEPTH = 10;

  /** The keys that Weir reads of the outermost object, of one of those, and so on. */
  private static final List<List<String>> KEYS_BY_LEVEL =
      List.of(List.of("gateway"), GatewayBlock.KEYS, GatewayBlock.AUTH_KEYS);

  GatewayFile {
    opened.add(file);
  }

  /** Adds the file, and each that it includes, to {@code opened}. */
  static Node read(Path file, Location namedAt, List<Path> opened) {
    return new GatewayFile(file, 0, opened)
        .resolve(TreeParser.parse(Source.gatewayFile(file, namedAt)), 0);
  }

  private Node resolve(Node node, int level) {
    if (!node.isContainer()) {
      return node;
    }
    Node included = null;
    List<Node> own = new ArrayList<>();
    for (Node child : node.children()) {
      if (child.key().equals(INCLUDE)) {
        included = include(child, level);
      } else {
        own.add(node.isList() || isRead(child, level) ? resolve(child, level + 1) : child);
      }
    }
    if (included == null) {
      return node.with(node.key(), own);
    } else if (own.isEmpty()) {
      return included.with(node.key(), included.children());
    } else if (!included.isObject()) {
      throw node.error("$include has keys beside it, so what it includes must be an object.");
    }
    return merge(included, node.with(node.key(), own));
  }

  private static boolean isRead(Node member, int level) {
    return level >= KEYS_BY_LEVEL.size() || KEYS_BY_LEVEL.get(level).contains(member.key());
  }

  private @Nullable Node include(Node directive, int level) {
    Node merged = null;
    for (Node name : directive.oneOrMany()) {
      if (depth == MAX_DEPTH) {
        throw name.error(
            "includes nest more than " + MAX_DEPTH + " deep. Does a file include itself?");
      }
      GatewayFile next = new GatewayFile(pathOf(name), depth + 1, opened);
      Node value = TreeParser.parse(Source.gatewayFile(next.file, name.at()), /* object= */ false);
      merged = merge(merged, next.resolve(value, level));
    }
    return merged;
  }

  private Path pathOf(Node name) {
    try {
      return file.resolveSibling(name.string()).normalize();
    } catch (InvalidPathException e) {
      throw name.error("is not a valid path: " + e.getReason() + ".");
    }
  }

  /** Objects merge key by key, lists are joined, and otherwise the later value wins. */
  private static Node merge(@Nullable Node earlier, Node later) {
    boolean lists = earlier != null && earlier.isList() && later.isList();
    if (earlier == null || !(lists || (earlier.isObject() && later.isObject()))) {
      return later;
    }
    List<Node> children = new ArrayList<>(earlier.children());
    Map<String, Integer> places = new HashMap<>();
    for (int i = 0; !lists && i < children.size(); i++) {
      places.put(children.get(i).key(), i);
    }
    for (Node child : later.children()) {
      // Removed, so that a key which one file has twice stays a duplicate.
      Integer place = places.remove(child.key());
      if (place == null) {
        children.add(child);
      } else {
        children.set(place, merge(children.get(place), child));
      }
    }
    return later.with(later.key(), children);
  }
}
