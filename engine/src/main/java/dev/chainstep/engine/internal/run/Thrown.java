package dev.chainstep.engine.internal.run;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import dev.chainstep.engine.internal.watch.Watchdog;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.SutFailure;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an exception says, and which bug it stands for. */
public final class Thrown {
    private static final int SHOWN_FRAMES = 6;
    private static final Pattern LIBRARY =
            Pattern.compile("(java|jdk|sun|kotlin|scala|com\\.google\\.common|io\\.vavr)\\..*");
    private static final Pattern THROWS_FOR_OTHERS =
            Pattern.compile("(?i)(check|require|assert|verify|ensure|fail|throw|error|panic|revert|build|<init>).*");

    /** The parts of a message that change with the input: what is quoted or bracketed, and words with digits. */
    private static final Pattern DETAILS = Pattern.compile("\"[^\"]*\"|'[^']*'|[(\\[{].*[)\\]}]|[^\\s\\d]*+\\d\\S*");

    private Thrown() {}

    public static Failure.SutError bySut(Throwable thrown) {
        if (thrown instanceof SutFailure failure) {
            String text = String.valueOf(thrown.getMessage());
            String place = failure.kind() == SutFailure.Kind.ERROR ? wordsOf(text) : "";
            return new Failure.SutError(Value.from(failure.kind()).asText(), place, text, thrown.getCause());
        }
        return new Failure.SutError(
                thrown.getClass().getName(), placeOf(thrown), "The SUT threw " + describe(thrown), thrown);
    }

    /** A model's failure on a transaction is not blamed again on the block around it. */
    public static NoVerdictException byModel(Operation operation, Throwable thrown) {
        return thrown instanceof NoVerdictException named
                ? named
                : new NoVerdictException("the model failed on " + operation + ": " + describe(thrown), thrown);
    }

    public static boolean isOverflow(Throwable thrown) {
        return thrown instanceof ArithmeticException
                && String.valueOf(thrown.getMessage()).matches("(?i).*(overflow|out of \\w+ range).*");
    }

    public static Failure.SutError byHang(Watchdog.Hang hang) {
        return new Failure.SutError(
                "hung", "", "The SUT hung: " + hang.where().getMessage() + frames(hang.where()), hang.where());
    }

    /** An exception with its top frames. */
    public static String describe(Throwable thrown) {
        return thrown instanceof SutFailure ? String.valueOf(thrown.getMessage()) : thrown + frames(thrown);
    }

    static String frames(Throwable thrown) {
        return ownFrames(thrown)
                .limit(SHOWN_FRAMES)
                .map(frame -> "\n    at " + frame)
                .collect(Collectors.joining());
    }

    /** The line that threw, and the lines that called it for as long as it is a helper that many checks share. */
    private static String placeOf(Throwable thrown) {
        // These strike wherever the last bit of room is used up.
        if (thrown instanceof VirtualMachineError) {
            return "";
        }
        StringBuilder place = new StringBuilder();
        for (StackTraceElement frame :
                ownFrames(Throwables.getRootCause(thrown)).toList()) {
            if (!LIBRARY.matcher(frame.getClassName()).matches()) {
                place.append(frame.getClassName())
                        .append(':')
                        .append(frame.getLineNumber())
                        .append(' ');
                if (!THROWS_FOR_OTHERS.matcher(frame.getMethodName()).matches()
                        && !frame.getClassName().contains("ssert")) {
                    break;
                }
            }
        }
        return place.toString();
    }

    /** A process shows no frames, so the fixed words of its message stand for the place. */
    private static String wordsOf(String message) {
        return CharMatcher.whitespace()
                .trimAndCollapseFrom(
                        DETAILS.matcher(Ascii.truncate(message, 2000, "")).replaceAll(""), ' ');
    }

    private static Stream<StackTraceElement> ownFrames(Throwable thrown) {
        return Stream.of(thrown.getStackTrace())
                .takeWhile(frame -> !frame.getClassName().startsWith(SutDriver.class.getName()));
    }
}
