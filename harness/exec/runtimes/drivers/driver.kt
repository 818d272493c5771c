/** Reads one JSON value for each parameter, and prints the result. As a stream, it drops what the function prints. */
class BanryeDriver : java.io.OutputStream() {
    private val answers = System.out
    private val input = String(System.`in`.readBytes(), Charsets.UTF_8) + "\n"
    private var at = 0

    init {
        System.setOut(java.io.PrintStream(this))
    }

    override fun write(value: Int) {}

    override fun write(bytes: ByteArray, from: Int, length: Int) {}

    inline fun <reified T> argument(): T = read(kotlin.reflect.typeOf<T>()) as T

    /** The first `nullableLevels` print null as []. */
    fun finish(result: Any?, nullableLevels: Int) {
        answers.write((spell(result, nullableLevels) + "\n").toByteArray())
        answers.flush()
    }

    fun read(type: kotlin.reflect.KType): Any? =
        read((type.classifier as kotlin.reflect.KClass<*>).javaObjectType, type.arguments.firstOrNull()?.type)

    private fun peek(): Char {
        while (input[at] <= ' ' || input[at] == ',') at++
        return input[at]
    }

    private fun read(made: Class<*>, item: kotlin.reflect.KType?): Any? {
        if (peek() == '[') return readList(made, item)
        if (peek() == '"') return if (made == String::class.java) readString() else readString()[0]
        val from = at
        while (input[at] > ' ' && input[at] !in ",]") at++
        val word = input.substring(from, at)
        return if (word == "null") null else when (made.kotlin) {
            Int::class -> word.toInt()
            Long::class -> word.toLong()
            Boolean::class -> word.toBoolean()
            Float::class -> word.toFloat()
            else -> word.toDouble()
        }
    }

    private fun readString(): String = buildString {
        while (input[++at] != '"') {
            val letter = if (input[at] != '\\') input[at] else when (val escape = input[++at]) {
                'u' -> input.substring(at + 1, at + 5).toInt(16).toChar().also { at += 4 }
                in "bfnrt" -> "\b\u000c\n\r\t"["bfnrt".indexOf(escape)]
                else -> escape
            }
            append(letter)
        }
        at++
    }

    private fun readList(made: Class<*>, item: kotlin.reflect.KType?): Any? {
        val items = ArrayList<Any?>()
        at++
        while (peek() != ']') items.add(if (item != null) read(item) else read(made.componentType ?: Int::class.java, null))
        at++
        if (made.isInstance(items)) return items
        if (!made.isArray) return nodesOf(items, made)
        val array = java.lang.reflect.Array.newInstance(made.componentType, items.size)
        items.forEachIndexed { index, value -> java.lang.reflect.Array.set(array, index, value) }
        return array
    }

    private fun fieldOf(type: Class<*>, name: String) = type.getDeclaredField(name).apply { isAccessible = true }

    private fun linksOf(type: Class<*>) =
        (if (type.name.endsWith("ListNode")) listOf("next") else listOf("left", "right")).map { fieldOf(type, it) }

    private fun nodesOf(values: List<Any?>, type: Class<*>): Any? {
        val constructor = type.getDeclaredConstructor(Int::class.java)
        val nodes = values.map { if (it == null) null else constructor.newInstance(it) }
        val links = linksOf(type)
        var later = 1
        for (node in nodes.filterNotNull()) for (link in links) link.set(node, nodes.getOrNull(later++))
        return nodes.firstOrNull()
    }

    private fun valuesOf(root: Any): List<Any?> {
        val links = linksOf(root.javaClass)
        // Nodes may be shared, so only a return to an ancestor is a cycle. Brent's method needs just one ancestor.
        val pending = arrayListOf(kotlin.Triple<Any?, Int, Any?>(root, 1, null))
        while (pending.isNotEmpty()) {
            val (node, depth, ancestor) = pending.removeAt(pending.size - 1)
            if (node == null) continue
            check(node !== ancestor) { "the nodes of the result form a cycle" }
            val watched = if (Integer.bitCount(depth) == 1) node else ancestor
            for (link in links) pending.add(kotlin.Triple(link.get(node), depth + 1, watched))
        }
        val nodes = arrayListOf<Any?>(root)
        var index = 0
        while (index < nodes.size) nodes[index++]?.let { node -> links.mapTo(nodes) { it.get(node) } }
        val value = fieldOf(root.javaClass, "val")
        return nodes.dropLastWhile { it == null }.map { if (it == null) null else value.get(it) }
    }

    private fun spell(value: Any?, nullableLevels: Int): String = when {
        value == null -> if (nullableLevels > 0) "[]" else "null"
        value is Number && !value.toDouble().isFinite() -> "\"$value\""
        value is Number || value is Boolean -> value.toString()
        value is CharSequence || value is Char -> value.toString().asIterable().joinToString("", "\"", "\"") { escaped(it) }
        value is Iterable<*> -> value.joinToString(", ", "[", "]") { spell(it, nullableLevels - 1) }
        value.javaClass.isArray ->
            spell(List(java.lang.reflect.Array.getLength(value)) { java.lang.reflect.Array.get(value, it) }, nullableLevels)
        else -> spell(valuesOf(value), 0)
    }

    private fun escaped(letter: Char): String {
        val known = "\"\\\b\u000c\n\r\t".indexOf(letter)
        return if (known >= 0) "\\" + "\"\\bfnrt"[known] else if (letter < ' ') "\\u%04x".format(letter.code) else "$letter"
    }
}
