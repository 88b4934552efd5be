import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.StringJoiner;

/** A JSON value. It reads and writes the same text in every locale. */
public final class Json {
    /** Null, a Boolean, a Number or a String, unless this is an object or an array. */
    private Object scalar;
    private Map<String, Json> fields;
    private List<Json> items;

    /** An empty object. */
    public Json() {
        fields = new LinkedHashMap<>();
    }

    private Json(Object scalar) {
        this.scalar = scalar;
    }

    public static Json parse(String text) {
        return new Parser(text).value();
    }

    public static Json array(Object... values) {
        Json array = new Json(null);
        array.items = new ArrayList<>();
        for (Object value : values) {
            array.items.add(of(value));
        }
        return array;
    }

    private static Json of(Object value) {
        return value instanceof Json ? (Json) value : new Json(value);
    }

    /** Sets a field to a number, a boolean, a string or a Json, and returns this object. */
    public Json set(String name, Object value) {
        fields.put(name, of(value));
        return this;
    }

    public boolean has(String name) {
        return fields != null && fields.containsKey(name);
    }

    public Json get(String name) {
        if (!has(name)) {
            throw new NoSuchElementException("there is no field \"" + name + "\"");
        }
        return fields.get(name);
    }

    public Json get(int index) {
        return items.get(index);
    }

    public List<Json> items() {
        return items;
    }

    public boolean isNull() {
        return scalar == null && fields == null && items == null;
    }

    public double number() {
        return ((Number) scalar).doubleValue();
    }

    public double number(String name) {
        return get(name).number();
    }

    public int whole(String name) {
        return (int) number(name);
    }

    public boolean flag(String name) {
        return (Boolean) get(name).scalar;
    }

    public String text(String name) {
        return (String) get(name).scalar;
    }

    @Override
    public String toString() {
        if (fields != null) {
            StringJoiner object = new StringJoiner(",", "{", "}");
            fields.forEach((name, value) -> object.add(quoted(name) + ":" + value));
            return object.toString();
        }
        if (items != null) {
            StringJoiner array = new StringJoiner(",", "[", "]");
            items.forEach(item -> array.add(item.toString()));
            return array.toString();
        }
        boolean isBare = scalar == null || scalar instanceof Number || scalar instanceof Boolean;
        return isBare ? String.valueOf(scalar) : quoted(scalar.toString());
    }

    /** In ASCII, which every console's encoding leaves alone. */
    private static String quoted(String text) {
        StringBuilder out = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            if (letter < ' ' || letter > '~' || letter == '"' || letter == '\\') {
                out.append(String.format("\\u%04x", (int) letter));
            } else {
                out.append(letter);
            }
        }
        return out.append('"').toString();
    }

    /** It trusts its text, which Botliga wrote, and so takes commas and colons for spaces. */
    private static final class Parser {
        private final String text;
        private int at;

        Parser(String text) {
            this.text = text;
        }

        Json value() {
            if (take('{')) {
                Json object = new Json();
                while (!take('}')) {
                    object.set((String) value().scalar, value());
                }
                return object;
            }
            if (take('[')) {
                Json array = array();
                while (!take(']')) {
                    array.items.add(value());
                }
                return array;
            }
            return new Json(take('"') ? restOfString() : word());
        }

        private boolean take(char wanted) {
            while (" \t\r\n,:".indexOf(text.charAt(at)) >= 0) {
                at++;
            }
            boolean isThere = text.charAt(at) == wanted;
            at += isThere ? 1 : 0;
            return isThere;
        }

        private Object word() {
            int start = at;
            while (at < text.length() && " \t\r\n,]}".indexOf(text.charAt(at)) < 0) {
                at++;
            }
            String word = text.substring(start, at);
            if (word.equals("true") || word.equals("false")) {
                return word.equals("true");
            }
            return word.equals("null") ? null : Double.valueOf(word);
        }

        private String restOfString() {
            StringBuilder out = new StringBuilder();
            for (char letter = text.charAt(at++); letter != '"'; letter = text.charAt(at++)) {
                out.append(letter == '\\' ? escaped() : letter);
            }
            return out.toString();
        }

        private char escaped() {
            char letter = text.charAt(at++);
            if (letter == 'u') {
                at += 4;
                return (char) Integer.parseInt(text.substring(at - 4, at), 16);
            }
            int control = "bfnrt".indexOf(letter);
            return control < 0 ? letter : "\b\f\n\r\t".charAt(control);
        }
    }
}
