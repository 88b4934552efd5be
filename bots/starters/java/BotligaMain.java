import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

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
