import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads observations, calls your method in Bot.java, and writes actions. Leave it as it is. */
public final class BotligaMain {
    private static final PrintStream ANSWERS = System.out;
    private static final BufferedReader INPUT =
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    private static final String TUNED_PARAMS = System.getenv("BOTLIGA_PARAMS_JSON");
    private static final Set<String> NAMES_ASKED = new HashSet<>();
    private static Json params;

    /**
     * Asks Botliga what would happen. It takes an array of rollouts, such as {"turns": 20}, and
     * returns an array with an "obs" and "events" for each. Call it only inside bl_act.
     */
    public static Json simulate(Json rollouts) {
        ANSWERS.println(new Json().set("simulate", rollouts));
        ANSWERS.flush();
        Json reply;
        try {
            reply = Json.parse(INPUT.readLine());
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
        if (!reply.has("simulated") || reply.get("simulated").isNull()) {
            String why = reply.has("error") ? reply.text("error") : "there is no engine here";
            throw new IllegalStateException("cannot simulate: " + why);
        }
        return reply.get("simulated");
    }

    /** The number that params.json has for this name, or else usual. botliga tune varies it. */
    public static double param(String name, double usual) {
        if (TUNED_PARAMS != null && NAMES_ASKED.add(name)) {
            String shown = usual == (long) usual ? "" + (long) usual : "" + usual;
            System.err.println("botliga-param " + name + " " + shown);
        }
        if (params == null) {
            String text = TUNED_PARAMS != null ? TUNED_PARAMS : savedParams();
            // An editor may have put a mark before the object.
            params = Json.parse(text.substring(text.indexOf('{')));
        }
        return params.has(name) ? params.number(name) : usual;
    }

    private static String savedParams() {
        Path file = Path.of("params.json");
        try {
            return Files.exists(file) ? Files.readString(file) : "{}";
        } catch (IOException cause) {
            throw new UncheckedIOException("cannot read params.json as UTF-8", cause);
        }
    }

    public static void main(String[] arguments) throws Throwable {
        // What the bot prints goes to its log, where it cannot be taken for an action.
        System.setOut(System.err);
        MethodHandle act = findAct();
        for (String line = INPUT.readLine(); line != null; line = INPUT.readLine()) {
            Json action = (Json) act.invoke(Json.parse(line));
            ANSWERS.println(action == null ? new Json() : action);
            ANSWERS.flush();
        }
    }

    /** A method that is not static is called on one object, made with no arguments. */
    private static MethodHandle findAct() throws ReflectiveOperationException {
        MethodType wanted = MethodType.methodType(Json.class, Json.class);
        Class<?> bot = Bot.class;
        for (String name : new String[] {"bl_act", "act"}) {
            for (Method method : methodsOf(bot)) {
                var type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
                if (!method.getName().equals(name) || !type.equals(wanted)) {
                    continue;
                }
                method.setAccessible(true);
                MethodHandle act = MethodHandles.lookup().unreflect(method);
                if (Modifier.isStatic(method.getModifiers())) {
                    return act;
                }
                var constructor = bot.getDeclaredConstructor();
                constructor.setAccessible(true);
                return act.bindTo(constructor.newInstance());
            }
        }
        throw new IllegalStateException("the bot's class must have: static Json bl_act(Json seen)");
    }

    private static List<Method> methodsOf(Class<?> bot) {
        var methods = new ArrayList<Method>();
        for (Class<?> owner = bot; owner != null; owner = owner.getSuperclass()) {
            methods.addAll(List.of(owner.getDeclaredMethods()));
        }
        return methods;
    }
}
