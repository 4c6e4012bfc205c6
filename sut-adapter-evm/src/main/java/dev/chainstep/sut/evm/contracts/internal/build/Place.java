package dev.chainstep.sut.evm.contracts.internal.build;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The bytes of a source file from which an instruction was compiled. */
public record Place(SourceFile file, int start, int end) {
    private static final Pattern DEFINITION =
            Pattern.compile("(abstract|contract|library|function|constructor|modifier)\\b");

    /** Counted from 1; 0 if the file's text is not at hand. */
    public int line() {
        return file.hasText() ? file.lineAt(start) : 0;
    }

    public boolean startsWith(String text) {
        return file.bytes().startsWith(text, start);
    }

    /** Whether it is a whole definition, to which the compiler ascribes code that no statement asked for. */
    public boolean isDefinition() {
        return DEFINITION.matcher(file.bytes()).region(clamp(start), clamp(end)).lookingAt();
    }

    /** From the first match within it, if there is one. */
    public Optional<Place> find(Pattern pattern) {
        Matcher found = pattern.matcher(file.bytes()).region(clamp(start), clamp(end));
        return found.find() ? Optional.of(new Place(file, found.start(), end)) : Optional.empty();
    }

    private int clamp(int offset) {
        return Math.min(offset, file.bytes().length());
    }

    /** The line on which it begins. */
    public String lineText() {
        return file.hasText() ? file.lines().get(line() - 1).strip() : "";
    }

    @Override
    public String toString() {
        return file.path() + (file.hasText() ? ":" + line() : ", byte " + start);
    }
}
