package dev.chainstep.sut.internal.process;

import com.google.common.collect.ImmutableList;
import dev.chainstep.sut.BadInputException;

/** Splits a command as it is typed into the words that a process is started with. */
public final class CommandWords {
    private CommandWords() {}

    /** Single and double quotes group words and are dropped. A backslash is a plain character, as in a Windows path. */
    public static ImmutableList<String> split(String command) {
        if (CommandSecrets.hasGap(command)) {
            throw new BadInputException("a report left out the arguments of " + command + "; put them back");
        }
        ImmutableList.Builder<String> words = ImmutableList.builder();
        StringBuilder word = null;
        for (int i = 0; i < command.length(); i++) {
            char next = command.charAt(i);
            if (Character.isWhitespace(next)) {
                if (word != null) {
                    words.add(word.toString());
                }
                word = null;
                continue;
            }
            word = word == null ? new StringBuilder() : word;
            if (next == '"' || next == '\'') {
                int closing = command.indexOf(next, i + 1);
                if (closing < 0) {
                    throw new BadInputException("the quote " + next + " is never closed in the command");
                }
                word.append(command, i + 1, closing);
                i = closing;
            } else {
                word.append(next);
            }
        }
        ImmutableList<String> all = (word == null ? words : words.add(word.toString())).build();
        if (all.isEmpty()) {
            throw new BadInputException("the command is empty; expected one such as exec:'python3 node.py'");
        }
        return all;
    }
}
