# Contest submissions (docs/submitting.md).
NEEDS_mingw := g++-mingw-w64-x86-64:x86_64-w64-mingw32-g++

# These reach the script through its environment, unexpanded, so neither make nor a shell reads
# them as code.
SUBMIT_WORDS := GAME PLAYER FOR RULE SRC INCLUDE CHECK SCALE
unexport $(SUBMIT_WORDS)
$(foreach word,$(SUBMIT_WORDS),$(eval submit: export SUBMIT_$(word) := $$(value $(word))))

.PHONY: submit test-submissions
submit: all ## one file for a contest: GAME=insert PLAYER=strong [FOR=vmakni], or SRC=my/main.cpp
	@$(PYTHON) -B bot/bundler/make_submit.py $(BUILD)
submit: $(if $(findstring gomocup,$(subst GOMOCUP,gomocup,$(subst Gomocup,gomocup,$(value FOR)))),packages-mingw)

test-submissions: all packages-mingw ## compile every submission and play a game with it
	@$(PYTHON) -B bot/bundler/try_all.py $(BUILD) $(T)
