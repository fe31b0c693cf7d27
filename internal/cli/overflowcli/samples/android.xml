<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
<hierarchy rotation="0">
  <node class="android.widget.FrameLayout" bounds="[0,0][1080,2400]">
    <node class="android.widget.EditText" resource-id="app:id/search" text="Harbour" clickable="true" bounds="[40,160][1040,300]"/>
    <node class="android.widget.ScrollView" scrollable="true" bounds="[0,320][1080,1300]">
      <node class="android.widget.TextView" text="High tide at noon" bounds="[40,340][700,420]"/>
    </node>
    <node class="android.widget.Button" resource-id="app:id/save" text="Save" clickable="true" bounds="[40,1340][440,1470]"/>
  </node>
</hierarchy>
