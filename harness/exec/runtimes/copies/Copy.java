import com.sun.source.tree.*;
import com.sun.source.util.TreeScanner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** `Copy wide|reporting|counting SOURCE ADDED COPY` writes a copy that compiles, with the class in ADDED at its end. */
final class Copy {
  public static void main(String[] words) throws IOException {
    Path source = Path.of(words[1]);
    boolean needsTypes = !words[0].equals("counting");
    Typed original = new Typed(source.getFileName().toString(), Files.readString(source), needsTypes);
    if (original.firstError != null) throw new UnsupportedOperationException(original.firstError);
    String added = "\n" + Files.readString(Path.of(words[2]));
    String copy = switch (words[0]) {
      case "wide" -> widest(original, words[1], added);
      case "reporting" -> new Reporter(original).rewrite() + added;
      default -> new Stepper(original).rewrite() + added;
    };
    Files.writeString(Path.of(words[3]), copy);
  }

  /** The shallow copy is not tried here, since the build compiles it next. */
  private static String widest(Typed original, String name, String arithmetic) throws IOException {
    try {
      Typed deep = new Typed(name, new Widener(original, true).rewrite() + arithmetic, true);
      if (deep.firstError != null) throw new UnsupportedOperationException(deep.firstError);
      refuseIntegers(deep);
      return deep.source;
    } catch (UnsupportedOperationException refusal) {
      System.err.println("Arrays and boxes keep their ints: " + refusal.getMessage());
      return new Widener(original, false).rewrite() + arithmetic;
    }
  }

  /** An Integer that the library makes is never equal to the copy's Longs, and no compiler says so. */
  private static void refuseIntegers(Typed copy) {
    new TreeScanner<Void, Void>() {
      @Override
      public Void visitClass(ClassTree tree, Void none) {
        return tree.getSimpleName().contentEquals("BanryeDriver") ? null : super.visitClass(tree, none);
      }

      @Override
      public Void visitMethodInvocation(MethodInvocationTree call, Void none) {
        if (copy.type(call).toString().contains("java.lang.Integer")) throw new UnsupportedOperationException(copy.text(call));
        return super.visitMethodInvocation(call, none);
      }
    }.scan(copy.unit, null);
  }
}
