import com.sun.source.tree.*;
import java.util.List;

/** Writes the counting copy, which calls BanryeCounting before each statement and each test of a loop. It needs no types. */
final class Stepper extends Rewriter {
  Stepper(Typed typed) {
    super(typed);
  }

  private String step(Tree tree) {
    return "BanryeCounting.step(" + typed.unit.getLineMap().getLineNumber(typed.start(tree)) + ")";
  }

  private void stepBeforeEach(List<? extends StatementTree> statements) {
    int last = -1;
    for (StatementTree statement : statements) {
      // The variables of `int a, b;` are statements that start at one place.
      boolean isNew = typed.start(statement) != last;
      last = typed.start(statement);
      if (isNew && !callsConstructor(statement)) wrap(statement, step(statement) + "; ", "");
    }
  }

  private boolean callsConstructor(StatementTree statement) {
    return statement instanceof ExpressionStatementTree plain
        && plain.getExpression() instanceof MethodInvocationTree call
        && typed.text(call.getMethodSelect()).matches("(?s)(.*\\W)?(this|super)");
  }

  private void stepInBody(StatementTree body) {
    if (body == null || body instanceof BlockTree block && !block.getStatements().isEmpty()) return;
    wrap(body, "{ " + step(body) + "; ", " }");
  }

  /** With `|| true`, javac still knows which variables the test assigns. A constant test decides what can be reached. */
  private void stepInLoop(ExpressionTree test, StatementTree body) {
    stepInBody(body);
    if (test instanceof ParenthesizedTree outer) test = outer.getExpression();
    if (test != null && !(test instanceof LiteralTree)) wrap(test, "(" + step(test) + " || true) && (", ")");
  }

  @Override
  public Void visitBlock(BlockTree tree, Void none) {
    super.visitBlock(tree, none);
    stepBeforeEach(tree.getStatements());
    return null;
  }

  @Override
  public Void visitCase(CaseTree tree, Void none) {
    super.visitCase(tree, none);
    if (tree.getStatements() != null) stepBeforeEach(tree.getStatements());
    return null;
  }

  @Override
  public Void visitIf(IfTree tree, Void none) {
    super.visitIf(tree, none);
    stepInBody(tree.getThenStatement());
    stepInBody(tree.getElseStatement());
    return null;
  }

  @Override
  public Void visitWhileLoop(WhileLoopTree tree, Void none) {
    super.visitWhileLoop(tree, none);
    stepInLoop(tree.getCondition(), tree.getStatement());
    return null;
  }

  @Override
  public Void visitDoWhileLoop(DoWhileLoopTree tree, Void none) {
    super.visitDoWhileLoop(tree, none);
    stepInLoop(tree.getCondition(), tree.getStatement());
    return null;
  }

  @Override
  public Void visitForLoop(ForLoopTree tree, Void none) {
    super.visitForLoop(tree, none);
    stepInLoop(tree.getCondition(), tree.getStatement());
    return null;
  }

  @Override
  public Void visitEnhancedForLoop(EnhancedForLoopTree tree, Void none) {
    super.visitEnhancedForLoop(tree, none);
    stepInBody(tree.getStatement());
    return null;
  }

  private static boolean isMain(Tree member) {
    return member instanceof MethodTree method && method.getName().contentEquals("main") && method.getBody() != null
        && method.getReturnType().toString().equals("void");
  }

  @Override
  public Void visitClass(ClassTree tree, Void none) {
    super.visitClass(tree, none);
    for (Tree member : tree.getMembers()) {
      if (isMain(member)) wrap(((MethodTree) member).getBody(), "{ BanryeCounting.enter(); try ", " finally { BanryeCounting.leave(); } }");
    }
    if (tree.getKind() != Tree.Kind.CLASS || tree.getMembers().stream().noneMatch(Stepper::isMain)) return null;
    Tree first = tree.getMembers().get(0);
    // A file of methods with no class around them may have no initializer.
    if (typed.start(tree) >= 0 && typed.start(tree) < typed.start(first)) wrap(first, "static { BanryeCounting.keepOutput(); } ", "");
    return null;
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree tree, Void none) {
    if (!tree.toString().matches("(java\\.lang\\.)?System\\.exit")) return super.visitMemberSelect(tree, none);
    replace(tree, "BanryeCounting.exit");
    return null;
  }

  @Override
  public Void visitNewClass(NewClassTree tree, Void none) {
    super.visitNewClass(tree, none);
    boolean isOutput = tree.getArguments().toString().matches("(java\\.io\\.)?FileDescriptor\\.out");
    if (isOutput && tree.getClassBody() == null && tree.getIdentifier().toString().endsWith("FileOutputStream")) {
      wrap(tree, "", " { public void close() {} }");
    }
    return null;
  }
}
