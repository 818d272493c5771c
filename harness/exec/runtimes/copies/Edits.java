import java.util.HashMap;
import java.util.Map;

/** Changes to a text, by its original positions. Lines keep their numbers, and a later wrap goes around earlier ones. */
final class Edits {
  private record Replacement(int to, String text) {}

  final String source;
  private final Map<Integer, String> openings = new HashMap<>();
  private final Map<Integer, String> closings = new HashMap<>();
  private final Map<Integer, Replacement> replacements = new HashMap<>();

  Edits(String source) {
    this.source = source;
  }

  void wrap(int from, int to, String opening, String closing) {
    openings.merge(from, opening, (inner, outer) -> outer + inner);
    closings.merge(to, closing, String::concat);
  }

  void replace(int from, int to, String text) {
    replacements.put(from, new Replacement(to, text + source.substring(from, to).replaceAll("[^\r\n]", "")));
  }

  String apply(int from, int to) {
    StringBuilder text = new StringBuilder();
    for (int at = from; at < to; ) {
      text.append(openings.getOrDefault(at, ""));
      Replacement replacement = replacements.get(at);
      if (replacement == null) text.append(source.charAt(at++));
      else {
        text.append(replacement.text);
        at = replacement.to;
      }
      text.append(closings.getOrDefault(at, ""));
    }
    return text.toString();
  }
}
