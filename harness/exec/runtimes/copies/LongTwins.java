import java.util.Map;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;

/** What the standard library offers for long in place of int. Members are named as by `Typed.nameOf`. */
final class LongTwins {
  private static final String PRINTS = "Print(Stream|Writer)\\.(print|println|printf|format)|String\\.(valueOf|format|formatted)|\\w*StringBu\\w+\\.append";
  private static final String SCALARS = "Integer\\.(compare|max|min|signum|toString)";
  private static final Map<String, String> RENAMED = Map.of(
      "IntStream.mapToLong", "map",
      "LongStream.mapToInt", "map",
      "IntStream.asLongStream", "sequential",
      "Scanner.nextFloat", "nextDouble");

  /** Whether arrays, boxes and streams hold longs too. */
  private final boolean isDeep;

  LongTwins(boolean isDeep) {
    this.isDeep = isDeep;
  }

  /** The class that takes this one's place as a type, or null. */
  String ofClass(String name) {
    String twinned = "java\\.lang\\.Integer|java\\.util\\.(stream\\.IntStream|OptionalInt|IntSummaryStatistics"
        + "|function\\.(ToInt\\w+|Int(Function|Consumer|Predicate|Supplier|\\w+Operator)))";
    return isDeep && name.matches(twinned) ? name.replaceFirst("Int(eger)?", "Long") : null;
  }

  /** The class and method that take a static method's place, or null. */
  String ofStatic(String member) {
    String name = member.substring(member.indexOf('.'));
    if (member.matches("(Integer|Long)\\.sum")) return "BanryeWide.sum";
    if (member.matches(SCALARS) || isDeep && member.equals("Integer.valueOf")) return "java.lang.Long" + name;
    if (isDeep && member.equals("Float.parseFloat")) return "java.lang.Double.parseDouble";
    return isDeep && member.startsWith("IntStream.") ? "java.util.stream.LongStream" + name : null;
  }

  /** The new name of a method that stays in its class, or null. */
  String ofName(String member) {
    if (member.matches("(Integer|Long|Double|Number)\\.intValue")) return "longValue";
    if (member.equals("BigInteger.intValue")) return "longValueExact";
    if (!isDeep) return null;
    if (RENAMED.containsKey(member)) return RENAMED.get(member);
    boolean isTwinned = member.matches("(\\w*Stream|Comparator|Collectors|OptionalInt|\\w*Int[A-Z]\\w+)\\.\\w+(To|As|ing)Int");
    return isTwinned ? member.replaceAll(".*\\.|Int$", "") + "Long" : null;
  }

  /** Whether the method, or its twin, takes a long for this parameter. */
  boolean takesLong(ExecutableElement method, int index) {
    String member = Typed.nameOf(method);
    int count = method.getParameters().size();
    if (member.matches(PRINTS)) return count == 1 || method.isVarArgs();
    if (member.matches("Math\\.(max|min|abs|floorMod|floorDiv|\\w+Exact)|Integer\\.(compare|max|min|sum)")) return true;
    if (member.matches(SCALARS + "|BigDecimal\\.<init>")) return index == 0;
    if (!isDeep) return false;
    if (member.matches("Integer\\.(valueOf|<init>)")) return index == 0;
    if (member.matches("Arrays\\.(fill|binarySearch)")) {
      return index == count - 1 && method.getParameters().get(index).asType().getKind() == TypeKind.INT;
    }
    return ofClass(method.getEnclosingElement().toString()) != null && !member.startsWith("Integer.");
  }

  /** Whether a lambda for this method of an interface returns a long. */
  boolean returnsLong(ExecutableElement method) {
    return ofClass(method.getEnclosingElement().toString()) != null;
  }
}
