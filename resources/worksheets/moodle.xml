<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text>$course$/One generation by hand</text></category>
  </question>
  {% for code, sheet in sheets %}
  <question type="cloze">
    <name><text>Hand simulation {{ code }}</text></name>
    <questiontext format="html"><text>{{ sheet }}</text></questiontext>
    <generalfeedback format="html">
      <text>In gadesk, type {{ code }} on the Lessons page to see the worked solution.</text>
    </generalfeedback>
  </question>
  {% endfor %}
</quiz>
