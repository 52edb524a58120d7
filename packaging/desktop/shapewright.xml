<?xml version="1.0" encoding="UTF-8"?>
<!-- The format has no registered type and no magic number. The Chinese is machine-translated. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-safetensors">
    <comment>Safetensors checkpoint</comment>
    <comment xml:lang="zh_CN">Safetensors 检查点</comment>
    <icon name="shapewright"/>
    <glob pattern="*.safetensors"/>
  </mime-type>
</mime-info>
