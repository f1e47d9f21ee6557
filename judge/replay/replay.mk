# The viewer's page goes into the judge as one string: index.html, with its styles and scripts inline.
VIEWER := judge/replay/viewer
NEEDS_test += chromium:chromium chromium-driver:chromedriver \
  python3-selenium:/usr/lib/python3/dist-packages/selenium

$(BUILD)/viewer/template.html: judge/replay/inline.awk $(shell find $(VIEWER) -type f) \
  $(wildcard judge/replay/boards/*.js judge/replay/boards/*.css)
	@mkdir -p $(@D) && awk -v folder=$(VIEWER) -f $< $(VIEWER)/index.html > $@
$(BUILD)/viewer/template.cpp: $(BUILD)/viewer/template.html
	@{ printf 'namespace vmakni { extern const char kViewerTemplate[] = R"template(' && \
	  cat $< && echo ')template"; }'; } > $@
$(BUILD)/viewer/template.o: $(BUILD)/viewer/template.cpp | packages-build
	@$(CXX) -c $< -o $@
$(JUDGE_LIB): $(BUILD)/viewer/template.o
