package dev.chainstep.sut.internal.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.sut.BadInputException;
import org.junit.jupiter.api.Test;

class CommandWordsTest {
    @Test
    void quotesGroupWordsAndAreDropped() {
        assertThat(CommandWords.split("  node 'my dir/a.js'\t--name=\"it's\" '' "))
                .containsExactly("node", "my dir/a.js", "--name=it's", "");
    }

    @Test
    void backslashesAndShellSyntaxStayAsTheyAre() {
        assertThat(CommandWords.split("C:\\bin\\node.exe \"C:\\my dir\\\" $HOME; *"))
                .containsExactly("C:\\bin\\node.exe", "C:\\my dir\\", "$HOME;", "*");
    }

    @Test
    void anUnclosedQuoteOrNoCommandIsBadInput() {
        assertThatThrownBy(() -> CommandWords.split("node 'a.js"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("never closed");
        assertThatThrownBy(() -> CommandWords.split(" "))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("empty");
    }
}
