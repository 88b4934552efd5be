import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.charset.StandardCharsets;

/** Reads observations, calls your method in Bot.java, and writes actions. Leave it as it is. */
public final class BotligaMain {
    public static void main(String[] arguments) throws Throwable {
        // What the bot prints goes to its log, where it cannot be taken for an action.
        PrintStream answers = System.out;
        System.setOut(System.err);
        MethodHandle act = findAct();
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            Json action = (Json) act.invoke(Json.parse(line));
            answers.println(action == null ? new Json() : action);
            answers.flush();
        }
    }

    private static MethodHandle findAct() throws IllegalAccessException {
        MethodType type = MethodType.methodType(Json.class, Json.class);
        for (String name : new String[] {"bl_act", "act"}) {
            try {
                return MethodHandles.lookup().findStatic(Bot.class, name, type);
            } catch (NoSuchMethodException absent) {
                continue;
            }
        }
        throw new IllegalStateException("Bot.java must have: static Json bl_act(Json seen)");
    }
}
