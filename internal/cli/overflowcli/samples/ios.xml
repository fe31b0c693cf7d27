<?xml version="1.0" encoding="UTF-8"?>
<XCUIElementTypeApplication name="Tides" visible="true" x="0" y="0" width="393" height="852">
  <XCUIElementTypeWindow visible="true" x="0" y="0" width="393" height="852">
    <XCUIElementTypeTable visible="true" x="0" y="200" width="393" height="300">
      <XCUIElementTypeCell label="North quay" visible="true" x="0" y="200" width="393" height="44"/>
      <XCUIElementTypeCell label="South quay" visible="false" x="0" y="900" width="393" height="44"/>
    </XCUIElementTypeTable>
    <XCUIElementTypeTextField label="Harbour" visible="true" x="16" y="70" width="361" height="44"/>
    <XCUIElementTypeButton name="save" label="Save" visible="true" x="16" y="130" width="120" height="44"/>
    <XCUIElementTypeKeyboard visible="true" x="0" y="561" width="393" height="291">
      <XCUIElementTypeButton label="Dictate" visible="true" x="320" y="800" width="70" height="52"/>
    </XCUIElementTypeKeyboard>
  </XCUIElementTypeWindow>
</XCUIElementTypeApplication>
