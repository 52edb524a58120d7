<?xml version="1.0" encoding="UTF-8"?>
<!-- The project has no domain, so its id uses a reserved one. The Chinese is machine-translated. -->
<component type="desktop-application">
  <id>org.example.shapewright</id>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <name>Shapewright</name>
  <summary>Inspect a model checkpoint and write its config.json</summary>
  <summary xml:lang="zh_CN">查看模型检查点并生成其 config.json</summary>
  <description>
    <p>
      Shapewright opens a model checkpoint, shows what is in it, and writes the config.json that it should have
      come with. Every value says how it is known, and a guess is never shown as a fact.
    </p>
    <p xml:lang="zh_CN">Shapewright 打开模型检查点，显示其中的内容，并生成它本应附带的 config.json。每个值都会注明依据，猜测绝不会被当作事实。</p>
    <p>It covers speculative-decoding drafters and language models, on this machine or on a server over SSH.</p>
    <p xml:lang="zh_CN">它支持投机解码的草稿模型和语言模型，文件可以在本机，也可以在通过 SSH 访问的服务器上。</p>
  </description>
  <developer_name>The Shapewright authors</developer_name>
  <launchable type="desktop-id">shapewright.desktop</launchable>
  <provides>
    <binary>shapewright</binary>
    <binary>shapewright-cli</binary>
    <mediatype>application/x-safetensors</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
