import com.sun.source.tree.*;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/** Writes the reporting copy, whose int arithmetic goes through BanryeReporting. */
final class Reporter extends Rewriter {
  Reporter(Typed typed) {
    super(typed);
  }

  private String opening(String method, int position) {
    return "BanryeReporting." + method + "(" + typed.unit.getLineMap().getLineNumber(position) + ", ";
  }

  /** The exact value of a sum or product of constants, and NaN for anything else. */
  private double valueOf(Tree tree) {
    if (tree instanceof ParenthesizedTree inner) return valueOf(inner.getExpression());
    if (tree instanceof BinaryTree binary) {
      double left = valueOf(binary.getLeftOperand()), right = valueOf(binary.getRightOperand());
      return tree.getKind() == Tree.Kind.PLUS ? left + right : tree.getKind() == Tree.Kind.MULTIPLY ? left * right : Double.NaN;
    }
    Object value = tree instanceof LiteralTree literal ? literal.getValue()
        : typed.element(tree) instanceof VariableElement named ? named.getConstantValue() : null;
    return value instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  @Override
  public Void visitBinary(BinaryTree tree, Void none) {
    super.visitBinary(tree, none);
    String method = CHECKED.get(tree.getKind());
    if (method == null || typed.kind(tree) != TypeKind.INT || isInHashCode()) return null;
    // A constant may stand where a call may not, so only one that overflows is touched.
    if (!typed.isConstant(tree) || valueOf(tree) > Integer.MAX_VALUE) {
      call(tree, opening(method, typed.end(tree.getLeftOperand())), ")");
    }
    return null;
  }

  @Override
  public Void visitCompoundAssignment(CompoundAssignmentTree tree, Void none) {
    super.visitCompoundAssignment(tree, none);
    String method = CHECKED.get(tree.getKind());
    Tree target = tree.getVariable();
    if (method == null || typed.kind(target) != TypeKind.INT || !typed.isIntegral(tree.getExpression()) || isInHashCode()) return null;
    if (typed.isRepeatable(target)) assignCall(tree, opening(method, typed.end(target)), ")");
    else if (method.matches("add|subtract")) {
      wrap(tree.getExpression(), "BanryeReporting.note(", ")");
      wrap(tree, opening(method + "ed", typed.end(target)), ")");
    }
    return null;
  }

  @Override
  public Void visitTypeCast(TypeCastTree tree, Void none) {
    super.visitTypeCast(tree, none);
    TypeKind from = typed.kind(tree.getExpression());
    boolean narrows = typed.kind(tree) == TypeKind.INT && (from == TypeKind.LONG || from == TypeKind.DOUBLE || from == TypeKind.FLOAT);
    if (narrows && !typed.isConstant(tree) && !isInHashCode() && !unpacks(tree)) {
      wrap(tree.getExpression(), " " + opening("narrow", typed.start(tree)), ")");
    }
    return null;
  }
}
