<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Buttons</name>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
</context>
<context>
    <name>Language</name>
    <message>
        <source>Lan&amp;guage</source>
        <translation>语言 / Language(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;System</source>
        <translation>跟随系统(&amp;S)</translation>
    </message>
    <message>
        <source>The language changes the next time you start Shapewright.</source>
        <translation>语言将在下次启动 Shapewright 时切换。</translation>
    </message>
</context>
<context>
    <name>Prompts</name>
    <message>
        <source>Edits not exported</source>
        <translation>编辑尚未导出</translation>
    </message>
    <message>
        <source>Your edits to %1 have not been exported.</source>
        <translation>你对 %1 的编辑尚未导出。</translation>
    </message>
    <message>
        <source>&amp;Discard edits</source>
        <translation>放弃编辑(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Export…</source>
        <translation>导出(&amp;E)…</translation>
    </message>
    <message>
        <source>JSON files (*.json *.jsonl);;All files (*)</source>
        <translation>JSON 文件 (*.json *.jsonl);;所有文件 (*)</translation>
    </message>
    <message>
        <source>&amp;Keep for next time</source>
        <translation>保留到下次(&amp;K)</translation>
    </message>
    <message>
        <source>Work in progress</source>
        <translation>任务正在进行</translation>
    </message>
    <message>
        <source>Work on %1 is still running, and its result would be lost.</source>
        <translation>%1 的任务仍在运行，其结果将会丢失。</translation>
    </message>
    <message>
        <source>Recordings (*.recording *.safetensors);;All files (*)</source>
        <translation>录制文件 (*.recording *.safetensors);;所有文件 (*)</translation>
    </message>
    <message>
        <source>&amp;Stop it</source>
        <translation>停止(&amp;S)</translation>
    </message>
    <message>
        <source>Checkpoints (*.safetensors *.index.json *.bin *.pt *.pth *.ckpt *.gguf);;All files (*)</source>
        <translation>检查点 (*.safetensors *.index.json *.bin *.pt *.pth *.ckpt *.gguf);;所有文件 (*)</translation>
    </message>
</context>
<context>
    <name>TileImage</name>
    <message>
        <source>From row %1, column %2: root mean square %3</source>
        <translation>从第 %1 行、第 %2 列起：均方根 %3</translation>
    </message>
    <message>
        <source>Row %1, column %2: %3</source>
        <translation>第 %1 行，第 %2 列：%3</translation>
    </message>
    <message>
        <source>A cell is the root mean square of %L1×%L2 values.</source>
        <translation>每格是 %L1×%L2 个数值的均方根。</translation>
    </message>
    <message>
        <source>One value a cell.</source>
        <translation>每格一个数值。</translation>
    </message>
    <message>
        <source>Magenta marks NaN or infinity.</source>
        <translation>品红色表示 NaN 或无穷大。</translation>
    </message>
</context>
<context>
    <name>core</name>
    <message>
        <source>%1 %2 does not divide %3 %4.</source>
        <translation>%1 的值 %2 不能整除 %3 的值 %4。</translation>
    </message>
    <message>
        <source>%1 %2 does not fit the shape of %3.</source>
        <translation>%1 的值 %2 与 %3 的形状不符。</translation>
    </message>
    <message>
        <source>%1 %2 is more than %3 %4.</source>
        <translation>%1 的值 %2 大于 %3 的值 %4。</translation>
    </message>
    <message>
        <source>%1 %2 lies outside the embedding, whose rows are 0 to %3.</source>
        <translation>%1 的值 %2 超出了嵌入矩阵的范围（第 0 至 %3 行）。</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%1 %2</translation>
    </message>
    <message>
        <source>%1 %2-bit</source>
        <translation>%1 %2 位</translation>
    </message>
    <message>
        <source>%1 + %2 other schemes</source>
        <translation>%1 + 另外 %2 种方案</translation>
    </message>
    <message>
        <source>%1 + %2</source>
        <translation>%1 + %2</translation>
    </message>
    <message>
        <source>%1 / %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>%1 KV heads</source>
        <translation>%1 个 KV 头</translation>
    </message>
    <message>
        <source>%1 accepts the login, but offers no SFTP.</source>
        <translation>%1 接受了登录，但不提供 SFTP。</translation>
    </message>
    <message>
        <source>%1 already describes the weights.</source>
        <translation>%1 已经与权重相符。</translation>
    </message>
    <message>
        <source>%1 already exists.</source>
        <translation>%1 已存在。</translation>
    </message>
    <message>
        <source>%1 already holds %2, and engines would load it with the bundle.</source>
        <translation>%1 中已有 %2，引擎会把它与部署包一起加载。</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 项</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1 和 %2</translation>
    </message>
    <message>
        <source>%1 and the other sizes that you set do not fit the tensors together.</source>
        <translation>%1 与你设置的其他尺寸合在一起，与张量不符。</translation>
    </message>
    <message>
        <source>%1 as %2</source>
        <translation>%1，存储为 %2</translation>
    </message>
    <message>
        <source>%1 asks for a window only through dflash_config.use_swa. SGLang silently runs every layer with full attention.</source>
        <translation>%1 只通过 dflash_config.use_swa 启用滑动窗口。SGLang 会静默地让所有层使用全注意力。</translation>
    </message>
    <message>
        <source>%1 asks for more speculative_tokens than its block of %2 holds. vLLM silently wastes the rest.</source>
        <translation>%1 要求的 speculative_tokens 超过了大小为 %2 的块所能容纳的数量。vLLM 会静默浪费多出的部分。</translation>
    </message>
    <message>
        <source>%1 belongs to a checkpoint of more than %2 shards, which is the limit.</source>
        <translation>%1 所属检查点的分片数超过了上限 %2。</translation>
    </message>
    <message>
        <source>%1 block %2×%3</source>
        <translation>%1 分块 %2×%3</translation>
    </message>
    <message>
        <source>%1 cannot be %2: it is %3.</source>
        <translation>%1 不能是 %2：它是 %3。</translation>
    </message>
    <message>
        <source>%1 cannot be reached.</source>
        <translation>无法连接到 %1。</translation>
    </message>
    <message>
        <source>%1 channel pairs</source>
        <translation>%1 对通道</translation>
    </message>
    <message>
        <source>%1 contradicts itself: %2. Engines differ in which they read, and say nothing.</source>
        <translation>%1 自相矛盾：%2。各引擎读取的位置不同，且都不会提示。</translation>
    </message>
    <message>
        <source>%1 declares a header of %2 bytes, and the format allows %3.</source>
        <translation>%1 声明的文件头有 %2 字节，而该格式的上限是 %3。</translation>
    </message>
    <message>
        <source>%1 describes a language model, not this drafter. Engines would build the wrong model, and fail. If it is the target&apos;s, give it as the target.</source>
        <translation>%1 描述的是语言模型，而不是这个草稿模型。引擎会构建出错误的模型并失败。如果它是目标模型的配置，请把它指定为目标模型。</translation>
    </message>
    <message>
        <source>%1 describes another build: it lists %2, but the folder holds %3. The weights are complete, and loaders that follow the index will not find them.</source>
        <translation>%1 描述的是另一个版本：它列出了 %2，而文件夹中是 %3。权重是完整的，但按索引加载的程序会找不到它们。</translation>
    </message>
    <message>
        <source>%1 does not exist.</source>
        <translation>%1 不存在。</translation>
    </message>
    <message>
        <source>%1 does not hold a JSON object.</source>
        <translation>%1 的内容不是 JSON 对象。</translation>
    </message>
    <message>
        <source>%1 does not hold all the values of %2.</source>
        <translation>%1 中缺少 %2 的部分数值。</translation>
    </message>
    <message>
        <source>%1 does not read the speculators format for this drafter.</source>
        <translation>%1 不支持以 speculators 格式读取这个草稿模型。</translation>
    </message>
    <message>
        <source>%1 ends at byte %2, before its start at %3.</source>
        <translation>%1 结束于第 %2 字节，早于它的起点 %3。</translation>
    </message>
    <message>
        <source>%1 experts</source>
        <translation>%1 个专家</translation>
    </message>
    <message>
        <source>%1 finds the weights only as model.safetensors.</source>
        <translation>%1 只能找到名为 model.safetensors 的权重。</translation>
    </message>
    <message>
        <source>%1 gives a total_size of %2 bytes, and the tensors have %3. Loaders ignore it.</source>
        <translation>%1 给出的 total_size 为 %2 字节，而张量共有 %3 字节。加载程序会忽略该值。</translation>
    </message>
    <message>
        <source>%1 gives different values in different places.</source>
        <translation>%1 在不同位置给出了不同的值。</translation>
    </message>
    <message>
        <source>%1 group %2</source>
        <translation>%1 分组 %2</translation>
    </message>
    <message>
        <source>%1 has %2 bits, which is not a whole number of bytes.</source>
        <translation>%1 有 %2 位，不是整数个字节。</translation>
    </message>
    <message>
        <source>%1 has %2 bytes, and the limit for this kind of file is %3.</source>
        <translation>%1 有 %2 字节，而此类文件的上限是 %3。</translation>
    </message>
    <message>
        <source>%1 has %2 of zeros in a row, from %3 on; such runs make up %4 of its %5. That is how an interrupted copy looks. Engines load it without a word and answer worse.</source>
        <translation>%1 从 %3 起有连续 %2 的零；在它的 %5 中，这样的区段共占 %4。复制中断后就是这个样子。引擎会照常加载而不提示，但回答会变差。</translation>
    </message>
    <message>
        <source>%1 has %2</source>
        <translation>%1 的值是 %2</translation>
    </message>
    <message>
        <source>%1 has %2. Engines fail to parse it.</source>
        <translation>%1 含有 %2。引擎无法解析它。</translation>
    </message>
    <message>
        <source>%1 has a value of magnitude %2, which may be a flipped bit.</source>
        <translation>%1 中有一个绝对值为 %2 的数值，可能是比特翻转所致。</translation>
    </message>
    <message>
        <source>%1 has a window, but no layer_types. Engines silently run every layer with full attention.</source>
        <translation>%1 设置了窗口，但没有 layer_types。引擎会静默地让所有层使用全注意力。</translation>
    </message>
    <message>
        <source>%1 has keys for tensors that this drafter lacks: %2. Engines fail, or silently run random values in their place.</source>
        <translation>%1 中有些键对应的张量在这个草稿模型中并不存在：%2。引擎会失败，或静默地用随机值代替它们运行。</translation>
    </message>
    <message>
        <source>%1 has keys that describe a target, not a drafter: %2. Engines apply them to the drafter, and fail or silently draft badly.</source>
        <translation>%1 中有些键描述的是目标模型而非草稿模型：%2。引擎会把它们用于草稿模型，导致失败，或草稿质量下降且不报错。</translation>
    </message>
    <message>
        <source>%1 has no layer_types, so engines silently run every layer with full attention.</source>
        <translation>%1 没有 layer_types，因此引擎会静默地让所有层使用全注意力。</translation>
    </message>
    <message>
        <source>%1 has only %2 values.</source>
        <translation>%1 只有 %2 个数值。</translation>
    </message>
    <message>
        <source>%1 has sliding layers, but no sliding_window. Engines fail, or silently take 4096.</source>
        <translation>%1 有滑动窗口层，但没有 sliding_window。引擎会失败，或静默采用 4096。</translation>
    </message>
    <message>
        <source>%1 has sliding layers, but not use_sliding_window: true. transformers erases the window, and engines fail or run without it.</source>
        <translation>%1 有滑动窗口层，但没有 use_sliding_window: true。transformers 会清除窗口设置，引擎随后会失败，或在没有窗口的情况下运行。</translation>
    </message>
    <message>
        <source>%1 has sliding_window_non_causal: false and only full layers. vLLM silently makes them causal; the speculators library does not.</source>
        <translation>%1 设置了 sliding_window_non_causal: false，却只有全注意力层。vLLM 会静默地把它们变成因果注意力，而 speculators 库不会。</translation>
    </message>
    <message>
        <source>%1 has the RoPE base only in rope_parameters, which its rope_scaling replaces. Engines silently use 10000.</source>
        <translation>%1 只在 rope_parameters 中给出 RoPE 基数，而它会被 rope_scaling 取代。引擎会静默采用 10000。</translation>
    </message>
    <message>
        <source>%1 has the shapes of %2, but not its SHA-256. It may be a fine-tune, another model of that size, or a damaged copy.</source>
        <translation>%1 的形状与 %2 相同，但 SHA-256 不同。它可能是微调版本、同尺寸的另一个模型，或已损坏的副本。</translation>
    </message>
    <message>
        <source>%1 has values that are not finite (NaN: %2, infinite: %3), the first at %4. Engines load it without a word, and one is enough to turn the output into nonsense.</source>
        <translation>%1 含有非有限值（NaN：%2，无穷大：%3），第一个位于 %4。引擎会照常加载而不提示，而只要有一个就足以让输出变成乱码。</translation>
    </message>
    <message>
        <source>%1 has zeros where its header should be: it was allocated, but never written.</source>
        <translation>%1 本应是文件头的位置全是零：文件已分配空间，但从未写入。</translation>
    </message>
    <message>
        <source>%1 heads</source>
        <translation>%1 个头</translation>
    </message>
    <message>
        <source>%1 holds no weights: saving it must have failed.</source>
        <translation>%1 中没有权重：保存时想必出错了。</translation>
    </message>
    <message>
        <source>%1 inputs</source>
        <translation>%1 个输入</translation>
    </message>
    <message>
        <source>%1 is %2 %3 and needs %4 bytes, but its offsets span %5.</source>
        <translation>%1 为 %2 %3，需要 %4 字节，但它的偏移量跨度为 %5。</translation>
    </message>
    <message>
        <source>%1 is %2 (%3), and the published value is %4.</source>
        <translation>%1 为 %2（%3），而已发布的值是 %4。</translation>
    </message>
    <message>
        <source>%1 is %2</source>
        <translation>%1 为 %2</translation>
    </message>
    <message>
        <source>%1 is %2, where the other tensors call for %3. No engine can load it.</source>
        <translation>%1 为 %2，而其他张量要求它是 %3。没有引擎能加载它。</translation>
    </message>
    <message>
        <source>%1 is %2.</source>
        <translation>%1：%2。</translation>
    </message>
    <message>
        <source>%1 is a Git LFS pointer, not the weights.</source>
        <translation>%1 是 Git LFS 指针，而不是权重。</translation>
    </message>
    <message>
        <source>%1 is a copy of %2, value for value.</source>
        <translation>%1 是 %2 的副本，每个数值都相同。</translation>
    </message>
    <message>
        <source>%1 is a single file, and needs no index.</source>
        <translation>%1 是单个文件，不需要索引。</translation>
    </message>
    <message>
        <source>%1 is all zeros (%2). Engines load it without a word and answer worse, or nonsense.</source>
        <translation>%1 全是零（%2）。引擎会照常加载而不提示，但回答会变差，甚至是乱码。</translation>
    </message>
    <message>
        <source>%1 is all zeros, as it is before training, so it changes nothing.</source>
        <translation>%1 全是零，与训练前一样，因此不起任何作用。</translation>
    </message>
    <message>
        <source>%1 is cut short: it ends inside its header, after %2 bytes.</source>
        <translation>%1 被截断：只有 %2 字节，连文件头都不完整。</translation>
    </message>
    <message>
        <source>%1 is cut short: it has %2 bytes of %3, and lacks data of %4.</source>
        <translation>%1 被截断：应有 %3 字节，实有 %2 字节，缺少 %4 的数据。</translation>
    </message>
    <message>
        <source>%1 is empty.</source>
        <translation>%1 是空的。</translation>
    </message>
    <message>
        <source>%1 is in the speculators format, which %2 does not read for this drafter.</source>
        <translation>%1 是 speculators 格式，而 %2 不支持以该格式读取这个草稿模型。</translation>
    </message>
    <message>
        <source>%1 is nested more than %2 levels deep.</source>
        <translation>%1 的嵌套深度超过 %2 层。</translation>
    </message>
    <message>
        <source>%1 is not JSON: %2.</source>
        <translation>%1 不是 JSON：%2。</translation>
    </message>
    <message>
        <source>%1 is not a folder.</source>
        <translation>%1 不是文件夹。</translation>
    </message>
    <message>
        <source>%1 is not an empty folder.</source>
        <translation>%1 不是空文件夹。</translation>
    </message>
    <message>
        <source>%1 is not an ordinary file.</source>
        <translation>%1 不是普通文件。</translation>
    </message>
    <message>
        <source>%1 is stored as %2, but quantization_config has %3. Engines fail to load it, or compute nonsense.</source>
        <translation>%1 存储为 %2，但 quantization_config 与之不符（%3）。引擎会加载失败，或算出无意义的结果。</translation>
    </message>
    <message>
        <source>%1 is stored in both %2 and %3, and loaders take whichever they read last. Repeated tensors: %4.</source>
        <translation>%1 同时存储在 %2 和 %3 中，加载程序会采用最后读到的那个。重复的张量数：%4。</translation>
    </message>
    <message>
        <source>%1 is the config of a drafter, not of a target.</source>
        <translation>%1 是草稿模型的配置，而不是目标模型的。</translation>
    </message>
    <message>
        <source>%1 is the config of another model, which needs it.</source>
        <translation>%1 是另一个模型的配置，那个模型还需要它。</translation>
    </message>
    <message>
        <source>%1 is the name of weights, which are never changed.</source>
        <translation>%1 是权重文件的名称，而权重绝不会被改动。</translation>
    </message>
    <message>
        <source>%1 is the target of the known drafter that this one looks like. Check that it is yours.</source>
        <translation>%1 是与此模型相似的已知草稿模型所用的目标模型。请确认它也是你的目标模型。</translation>
    </message>
    <message>
        <source>%1 is the target&apos;s folder, and its config.json would be lost.</source>
        <translation>%1 是目标模型的文件夹，其中的 config.json 会被覆盖。</translation>
    </message>
    <message>
        <source>%1 is too long: it has %2 bytes, and its header accounts for %3.</source>
        <translation>%1 过长：文件有 %2 字节，而文件头只描述了 %3 字节。</translation>
    </message>
    <message>
        <source>%1 is unknown.</source>
        <translation>%1 未知。</translation>
    </message>
    <message>
        <source>%1 is whole, but may be the old or the new version.</source>
        <translation>%1 是完整的，但可能是旧版本，也可能是新版本。</translation>
    </message>
    <message>
        <source>%1 key heads</source>
        <translation>%1 个 key 头</translation>
    </message>
    <message>
        <source>%1 lacks %2.</source>
        <translation>%1 缺少 %2。</translation>
    </message>
    <message>
        <source>%1 lacks speculative_tokens in speculators_config.proposal_methods. vLLM fails to start.</source>
        <translation>%1 的 speculators_config.proposal_methods 中缺少 speculative_tokens。vLLM 将无法启动。</translation>
    </message>
    <message>
        <source>%1 layers</source>
        <translation>%1 层</translation>
    </message>
    <message>
        <source>%1 lists a name more than once: %2. Loaders take the last entry without a word, or reject the file.</source>
        <translation>%1 中有名称重复出现：%2。加载程序会不加提示地采用最后一项，或拒绝该文件。</translation>
    </message>
    <message>
        <source>%1 lists tensors that no shard holds: %2.</source>
        <translation>%1 列出了任何分片中都没有的张量：%2。</translation>
    </message>
    <message>
        <source>%1 must be %2, not “%3”.</source>
        <translation>%1 必须是 %2，而不是“%3”。</translation>
    </message>
    <message>
        <source>%1 must be at least %2, not %3.</source>
        <translation>%1 至少为 %2，不能是 %3。</translation>
    </message>
    <message>
        <source>%1 must be at most %2, not %3.</source>
        <translation>%1 至多为 %2，不能是 %3。</translation>
    </message>
    <message>
        <source>%1 names another dtype than %2, in which the weights are stored. Loaders convert them.</source>
        <translation>%1 指定的数据类型不是权重实际存储所用的 %2。加载程序会转换权重。</translation>
    </message>
    <message>
        <source>%1 of the %2 known drafters with this vocabulary size use it.</source>
        <translation>词表大小相同的 %2 个已知草稿模型中，有 %1 个使用该值。</translation>
    </message>
    <message>
        <source>%1 omits tensors or puts them in the wrong shard: %2. Loaders that follow it may miss them.</source>
        <translation>%1 遗漏了一些张量，或把它们归入了错误的分片：%2。按索引加载的程序可能会漏掉它们。</translation>
    </message>
    <message>
        <source>%1 or more layers</source>
        <translation>至少 %1 层</translation>
    </message>
    <message>
        <source>%1 parameters</source>
        <translation>%1 参数</translation>
    </message>
    <message>
        <source>%1 patches</source>
        <translation>%1 个图像块</translation>
    </message>
    <message>
        <source>%1 per channel</source>
        <translation>%1 逐通道</translation>
    </message>
    <message>
        <source>%1 per tensor</source>
        <translation>%1 逐张量</translation>
    </message>
    <message>
        <source>%1 positions</source>
        <translation>%1 个位置</translation>
    </message>
    <message>
        <source>%1 refused the login.</source>
        <translation>%1 拒绝了登录。</translation>
    </message>
    <message>
        <source>%1 shards</source>
        <translation>%1 个分片</translation>
    </message>
    <message>
        <source>%1 shared experts</source>
        <translation>%1 个共享专家</translation>
    </message>
    <message>
        <source>%1 shares its bytes with another tensor.</source>
        <translation>%1 与另一个张量占用了相同的字节。</translation>
    </message>
    <message>
        <source>%1 starts at byte %2 of the data, but what precedes it ends at %3.</source>
        <translation>%1 从数据区的第 %2 字节开始，但它前面的内容结束于 %3。</translation>
    </message>
    <message>
        <source>%1 states neither a hidden size nor a layer count.</source>
        <translation>%1 既没有给出隐藏维度，也没有给出层数。</translation>
    </message>
    <message>
        <source>%1 takes only %2, not “%3”.</source>
        <translation>%1 只能取 %2，不能是“%3”。</translation>
    </message>
    <message>
        <source>%1 tensors</source>
        <translation>%1 个张量</translation>
    </message>
    <message>
        <source>%1 uses the dtype “%2”, which safetensors 0.8 does not define, for %3.</source>
        <translation>%1 中的 %3 使用了 safetensors 0.8 未定义的数据类型“%2”。</translation>
    </message>
    <message>
        <source>%1 value heads</source>
        <translation>%1 个 value 头</translation>
    </message>
    <message>
        <source>%1 was changed or removed after it was opened.</source>
        <translation>%1 在打开后被更改或删除了。</translation>
    </message>
    <message>
        <source>%1 was not changed.</source>
        <translation>%1 未被更改。</translation>
    </message>
    <message>
        <source>%1 was trained for a target with %2 %3, but %4 has %5.</source>
        <translation>%1 是针对 %2 为 %3 的目标模型训练的，而 %4 的值是 %5。</translation>
    </message>
    <message>
        <source>%1 · %2</source>
        <translation>%1 · %2</translation>
    </message>
    <message>
        <source>%1 × %2</source>
        <translation>%1 × %2</translation>
    </message>
    <message>
        <source>%1, %2 experts</source>
        <translation>%1，%2 个专家</translation>
    </message>
    <message>
        <source>%1, dense MLP</source>
        <translation>%1，稠密 MLP</translation>
    </message>
    <message>
        <source>%1, experts</source>
        <translation>%1，含专家</translation>
    </message>
    <message>
        <source>%1, rank %2</source>
        <translation>%1，秩 %2</translation>
    </message>
    <message>
        <source>%1, ranks %2 to %3</source>
        <translation>%1，秩 %2 至 %3</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1: Shapewright writes no config for it.</source>
        <translation>%1：Shapewright 不为它生成配置。</translation>
    </message>
    <message>
        <source>%1: an export makes this repair.</source>
        <translation>%1：导出时会进行这项修复。</translation>
    </message>
    <message>
        <source>%1; %2</source>
        <translation>%1；%2</translation>
    </message>
    <message>
        <source>(%1)</source>
        <translation>(%1)</translation>
    </message>
    <message>
        <source>(absent)</source>
        <translation>（无）</translation>
    </message>
    <message>
        <source>1 layer</source>
        <translation>1 层</translation>
    </message>
    <message>
        <source>1 tensor</source>
        <translation>1 个张量</translation>
    </message>
    <message>
        <source>A Hugging Face snapshot needs its blobs folder: copy with links followed (cp -L), mount the whole cache, or download again.</source>
        <translation>Hugging Face 快照离不开它的 blobs 文件夹：请在复制时跟随链接（cp -L）、挂载整个缓存目录，或重新下载。</translation>
    </message>
    <message>
        <source>A confidence head is stored.</source>
        <translation>存储了置信度头。</translation>
    </message>
    <message>
        <source>A drafter in %1 was skipped: “%2” needs a name, a family and values.</source>
        <translation>已跳过 %1 中的一个草稿模型：“%2”需要名称、系列和各项取值。</translation>
    </message>
    <message>
        <source>A head is stored. Some tied models store a copy of the embedding as their head, which only the values can show.</source>
        <translation>存储了输出头。有些绑定权重的模型会把嵌入矩阵的副本存为输出头，这只有比较数值才能看出。</translation>
    </message>
    <message>
        <source>A password cannot be part of a remote path.</source>
        <translation>远程路径中不能包含密码。</translation>
    </message>
    <message>
        <source>A remote path needs the ssh program, which cannot be run: %1.</source>
        <translation>远程路径需要 ssh 程序，但无法运行它：%1。</translation>
    </message>
    <message>
        <source>A resumed download may have added them. Download it again.</source>
        <translation>多出的字节可能是断点续传造成的。请重新下载。</translation>
    </message>
    <message>
        <source>A rule of thumb, which may be wrong.</source>
        <translation>凭经验猜测，可能有误。</translation>
    </message>
    <message>
        <source>A target in %1 was skipped: “%2” needs a name, and a config with its sizes.</source>
        <translation>已跳过 %1 中的一个目标模型：“%2”需要名称，以及含有各项尺寸的配置。</translation>
    </message>
    <message>
        <source>A wrong value shifts the drafts slightly, with no error.</source>
        <translation>取值错误会使草稿略有偏差，且不报错。</translation>
    </message>
    <message>
        <source>A wrong value shifts the output slightly, with no error.</source>
        <translation>取值错误会使输出略有偏差，且不报错。</translation>
    </message>
    <message>
        <source>Acceptance falls once the prompt is longer than the window.</source>
        <translation>提示词长度一旦超过窗口，接受率就会下降。</translation>
    </message>
    <message>
        <source>Activation</source>
        <translation>激活函数</translation>
    </message>
    <message>
        <source>Active</source>
        <translation>激活参数量</translation>
    </message>
    <message>
        <source>All layers have an MLP of one width.</source>
        <translation>所有层的 MLP 宽度相同。</translation>
    </message>
    <message>
        <source>All layers have heads of one size.</source>
        <translation>所有层的头维度相同。</translation>
    </message>
    <message>
        <source>Also misshapen: %1.</source>
        <translation>形状同样不符的还有：%1。</translation>
    </message>
    <message>
        <source>As stored.</source>
        <translation>按实际存储计算。</translation>
    </message>
    <message>
        <source>Ask its administrator. “%1” in a terminal shows both keys.</source>
        <translation>请询问其管理员。在终端中运行“%1”可以看到新旧两个密钥。</translation>
    </message>
    <message>
        <source>Biases are stored, but AutoGPTQ also writes them, as zeros, for a model that has none.</source>
        <translation>存储了偏置，但 AutoGPTQ 对没有偏置的模型也会写入全零的偏置。</translation>
    </message>
    <message>
        <source>Block size</source>
        <translation>块大小</translation>
    </message>
    <message>
        <source>Both published DSpark drafters seen have only full layers.</source>
        <translation>见过的两个已发布 DSpark 草稿模型都只有全注意力层。</translation>
    </message>
    <message>
        <source>But the name “%1” points to another target, such as %2.</source>
        <translation>但名称“%1”指向另一个目标模型，例如 %2。</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>Cannot compare %1 with %2: %3</source>
        <translation>无法比较 %1 与 %2：%3</translation>
    </message>
    <message>
        <source>Cannot read %1: %2.</source>
        <translation>无法读取 %1：%2。</translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation>无法写入 %1：%2</translation>
    </message>
    <message>
        <source>Cannot write %1: %2. Nothing was replaced.</source>
        <translation>无法写入 %1：%2。没有替换任何内容。</translation>
    </message>
    <message>
        <source>Causal attention</source>
        <translation>因果注意力</translation>
    </message>
    <message>
        <source>Check it against the drafter&apos;s training.</source>
        <translation>请对照草稿模型的训练设置核对。</translation>
    </message>
    <message>
        <source>Check its spelling, your SSH config and your network. If you meant a local file with a colon in its name, start the path with ./</source>
        <translation>请检查拼写、SSH 配置和网络。如果你指的是名称中带冒号的本地文件，请以 ./ 作为路径的开头。</translation>
    </message>
    <message>
        <source>Check that all tensors come from one adapter.</source>
        <translation>请确认所有张量都来自同一个适配器。</translation>
    </message>
    <message>
        <source>Check that it is running, and the port and your network or VPN.</source>
        <translation>请确认它正在运行，并检查端口以及你的网络或 VPN。</translation>
    </message>
    <message>
        <source>Check that it is the file that you meant.</source>
        <translation>请确认这是你想要的文件。</translation>
    </message>
    <message>
        <source>Check that sftp works with this account. The server&apos;s sshd_config needs a line such as “Subsystem sftp internal-sftp”.</source>
        <translation>请确认此账户可以使用 sftp。服务器的 sshd_config 中需要有类似“Subsystem sftp internal-sftp”的一行。</translation>
    </message>
    <message>
        <source>Check that the ids count from zero.</source>
        <translation>请确认这些编号是从 0 开始的。</translation>
    </message>
    <message>
        <source>Check that the target is the one that this drafter was trained for.</source>
        <translation>请确认目标模型就是训练这个草稿模型时所用的那个。</translation>
    </message>
    <message>
        <source>Check the path and the disk, then try again.</source>
        <translation>请检查路径和磁盘，然后重试。</translation>
    </message>
    <message>
        <source>Check the spelling of the path.</source>
        <translation>请检查路径的拼写。</translation>
    </message>
    <message>
        <source>Check the user name and the key with “%1” in a terminal.</source>
        <translation>请在终端中用“%1”检查用户名和密钥。</translation>
    </message>
    <message>
        <source>Check where it came from, and download it again.</source>
        <translation>请核实文件来源，并重新下载。</translation>
    </message>
    <message>
        <source>Checkpoint</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Choose a folder on the machine that holds the weights, such as %1, or export config.json alone.</source>
        <translation>请在权重所在的机器上选择文件夹（例如 %1），或只导出 config.json。</translation>
    </message>
    <message>
        <source>Choose a folder on this machine, or run shapewright-cli on that one.</source>
        <translation>请选择本机上的文件夹，或在那台机器上运行 shapewright-cli。</translation>
    </message>
    <message>
        <source>Choose a folder that you can write to.</source>
        <translation>请选择你有写入权限的文件夹。</translation>
    </message>
    <message>
        <source>Choose a new or empty folder.</source>
        <translation>请选择新文件夹或空文件夹。</translation>
    </message>
    <message>
        <source>Choose another engine.</source>
        <translation>请选择其他引擎。</translation>
    </message>
    <message>
        <source>Choose another name, or remove the file first.</source>
        <translation>请换一个名称，或先删除该文件。</translation>
    </message>
    <message>
        <source>Choose the target that this drafter was trained for.</source>
        <translation>请选择训练这个草稿模型时所用的目标模型。</translation>
    </message>
    <message>
        <source>Classifier on a language model</source>
        <translation>基于语言模型的分类器</translation>
    </message>
    <message>
        <source>Compare it with %1 in this folder.</source>
        <translation>请与此文件夹中的 %1 对照。</translation>
    </message>
    <message>
        <source>Compare the SHA-256 of the files instead.</source>
        <translation>请改为比较文件的 SHA-256。</translation>
    </message>
    <message>
        <source>Config keys that differ: %1.</source>
        <translation>不同的配置键：%1 个。</translation>
    </message>
    <message>
        <source>Context length</source>
        <translation>上下文长度</translation>
    </message>
    <message>
        <source>Convert it to the native format</source>
        <translation>转换为原生格式</translation>
    </message>
    <message>
        <source>Convolutional network</source>
        <translation>卷积网络</translation>
    </message>
    <message>
        <source>Correct %1, or move it out of the folder.</source>
        <translation>请修正 %1，或把它移出该文件夹。</translation>
    </message>
    <message>
        <source>Correct or remove the edit.</source>
        <translation>请修正或撤去这项编辑。</translation>
    </message>
    <message>
        <source>Correct the exclusion list</source>
        <translation>修正排除列表</translation>
    </message>
    <message>
        <source>Correct the file, or download it again.</source>
        <translation>请修正该文件，或重新下载。</translation>
    </message>
    <message>
        <source>Create the folder first, or choose one that exists.</source>
        <translation>请先创建该文件夹，或选择已有的文件夹。</translation>
    </message>
    <message>
        <source>DFlash 2 drafter</source>
        <translation>DFlash 2 草稿模型</translation>
    </message>
    <message>
        <source>DFlash 2 parameters</source>
        <translation>DFlash 2 参数</translation>
    </message>
    <message>
        <source>DFlash drafter</source>
        <translation>DFlash 草稿模型</translation>
    </message>
    <message>
        <source>DFlash parameters</source>
        <translation>DFlash 参数</translation>
    </message>
    <message>
        <source>DSpark drafter with Gemma 4 layers</source>
        <translation>使用 Gemma 4 层的 DSpark 草稿模型</translation>
    </message>
    <message>
        <source>DSpark drafter</source>
        <translation>DSpark 草稿模型</translation>
    </message>
    <message>
        <source>DSpark parameters</source>
        <translation>DSpark 参数</translation>
    </message>
    <message>
        <source>Data type</source>
        <translation>数据类型</translation>
    </message>
    <message>
        <source>DeepSeek-V2 language model</source>
        <translation>DeepSeek-V2 语言模型</translation>
    </message>
    <message>
        <source>DeepSeek-V2</source>
        <translation>DeepSeek-V2</translation>
    </message>
    <message>
        <source>DeepSeek-V2-Lite</source>
        <translation>DeepSeek-V2-Lite</translation>
    </message>
    <message>
        <source>DeepSeek-V3</source>
        <translation>DeepSeek-V3</translation>
    </message>
    <message>
        <source>DeepSeek-V3-style language model</source>
        <translation>DeepSeek-V3 类语言模型</translation>
    </message>
    <message>
        <source>DeepSeek-V4 DSpark head</source>
        <translation>DeepSeek-V4 DSpark 头</translation>
    </message>
    <message>
        <source>Dense layers</source>
        <translation>稠密层</translation>
    </message>
    <message>
        <source>Diffusion model</source>
        <translation>扩散模型</translation>
    </message>
    <message>
        <source>Domino drafter</source>
        <translation>Domino 草稿模型</translation>
    </message>
    <message>
        <source>Domino parameters</source>
        <translation>Domino 参数</translation>
    </message>
    <message>
        <source>Download its config.json, or give the name of a known model.</source>
        <translation>请下载它的 config.json，或给出已知模型的名称。</translation>
    </message>
    <message>
        <source>Download or copy it again. If the hash matches the publisher&apos;s, the upload is bad.</source>
        <translation>请重新下载或复制。如果哈希值与发布者的一致，则是上传的文件本身有问题。</translation>
    </message>
    <message>
        <source>Download or save the file again.</source>
        <translation>请重新下载或保存该文件。</translation>
    </message>
    <message>
        <source>Download or save the weights again, and compare their SHA-256 with the publisher&apos;s.</source>
        <translation>请重新下载或保存权重，并把 SHA-256 与发布者的进行比对。</translation>
    </message>
    <message>
        <source>Download the file again, or save it again with the safetensors library.</source>
        <translation>请重新下载该文件，或用 safetensors 库重新保存。</translation>
    </message>
    <message>
        <source>Download the index again.</source>
        <translation>请重新下载索引。</translation>
    </message>
    <message>
        <source>Download the missing files into %1.</source>
        <translation>请把缺失的文件下载到 %1。</translation>
    </message>
    <message>
        <source>Download the model&apos;s safetensors files, or convert it with transformers.</source>
        <translation>请下载该模型的 safetensors 文件，或用 transformers 转换它。</translation>
    </message>
    <message>
        <source>EAGLE-1 or EAGLE-2 drafter</source>
        <translation>EAGLE-1 或 EAGLE-2 草稿模型</translation>
    </message>
    <message>
        <source>EAGLE-3 drafter</source>
        <translation>EAGLE-3 草稿模型</translation>
    </message>
    <message>
        <source>EAGLE-3 parameters</source>
        <translation>EAGLE-3 参数</translation>
    </message>
    <message>
        <source>Each layer has either linear_attn or self_attn tensors.</source>
        <translation>每一层要么有 linear_attn 张量，要么有 self_attn 张量。</translation>
    </message>
    <message>
        <source>Each row is a position, so the context cannot be longer.</source>
        <translation>每行对应一个位置，因此上下文不能更长。</translation>
    </message>
    <message>
        <source>Each row is a token. The rows may be more than the tokenizer has.</source>
        <translation>每行对应一个 token。行数可能多于分词器的 token 数。</translation>
    </message>
    <message>
        <source>Each row is a token.</source>
        <translation>每行对应一个 token。</translation>
    </message>
    <message>
        <source>Each token uses %1 of a layer&apos;s %2 routed experts.</source>
        <translation>每个 token 使用每层 %2 个路由专家中的 %1 个。</translation>
    </message>
    <message>
        <source>Embedding scale</source>
        <translation>嵌入缩放系数</translation>
    </message>
    <message>
        <source>Embeddings count.</source>
        <translation>嵌入计算在内。</translation>
    </message>
    <message>
        <source>Encoder-decoder model</source>
        <translation>编码器-解码器模型</translation>
    </message>
    <message>
        <source>End token</source>
        <translation>结束 token</translation>
    </message>
    <message>
        <source>Engines choose the model&apos;s code by it. With another name they fail, or silently drop tensors.</source>
        <translation>引擎据此选择模型的实现代码。换成别的名称会失败，或静默丢弃张量。</translation>
    </message>
    <message>
        <source>Engines choose the model&apos;s code by it.</source>
        <translation>引擎据此选择模型的实现代码。</translation>
    </message>
    <message>
        <source>Engines do not know its tensor names. Convert it with TorchSpec first: context_proj becomes fc, context_norm becomes hidden_norm, and final_norm becomes norm.</source>
        <translation>引擎不认识它的张量名。请先用 TorchSpec 转换：context_proj 改为 fc，context_norm 改为 hidden_norm，final_norm 改为 norm。</translation>
    </message>
    <message>
        <source>Engines drop surplus layers, and fail or run absent ones with random values.</source>
        <translation>引擎会丢弃多出的层；对于缺少的层，则会失败或用随机值运行。</translation>
    </message>
    <message>
        <source>Engines fail on it, or silently misbehave.</source>
        <translation>引擎会因此失败，或行为异常且不报错。</translation>
    </message>
    <message>
        <source>Engines fail, or run with random values in their place.</source>
        <translation>引擎会失败，或用随机值代替它们运行。</translation>
    </message>
    <message>
        <source>Engines need it only to draft with these layers.</source>
        <translation>引擎只在用这些层生成草稿时才需要它。</translation>
    </message>
    <message>
        <source>Engines refuse longer prompts. Beyond the trained length the text decays.</source>
        <translation>引擎会拒绝更长的提示词。超出训练长度后，文本质量会下降。</translation>
    </message>
    <message>
        <source>Engines take special tokens from the target, so it has no effect there.</source>
        <translation>引擎从目标模型获取特殊 token，因此该值在引擎中不起作用。</translation>
    </message>
    <message>
        <source>Engines then assume a default that has nothing to do with these weights.</source>
        <translation>这时引擎会采用与这些权重毫无关系的默认值。</translation>
    </message>
    <message>
        <source>Engines then assume their own default, which may shift every proposal by one.</source>
        <translation>这时引擎会采用各自的默认值，可能使每个候选 token 都错开一位。</translation>
    </message>
    <message>
        <source>Engines then fail to build the Markov head.</source>
        <translation>这时引擎无法构建 Markov 头。</translation>
    </message>
    <message>
        <source>Engines then find no code for the model.</source>
        <translation>这时引擎找不到该模型的实现代码。</translation>
    </message>
    <message>
        <source>Engines then need it on the command line.</source>
        <translation>这时必须在引擎的命令行中给出它。</translation>
    </message>
    <message>
        <source>Engines then pick layers by a formula, and fail with a shape error or silently draft badly.</source>
        <translation>这时引擎会按公式选层，结果因形状错误而失败，或草稿质量下降且不报错。</translation>
    </message>
    <message>
        <source>Engines then silently take 151936.</source>
        <translation>这时引擎会静默采用 151936。</translation>
    </message>
    <message>
        <source>Engines then silently take a short default.</source>
        <translation>这时引擎会静默采用较短的默认值。</translation>
    </message>
    <message>
        <source>Every token passes through these experts.</source>
        <translation>每个 token 都会经过这些专家。</translation>
    </message>
    <message>
        <source>Every token passes through this expert.</source>
        <translation>每个 token 都会经过这个专家。</translation>
    </message>
    <message>
        <source>Every value of %1 of the %2 tensors (%3) was checked for NaN, infinity and runs of zeros.</source>
        <translation>已检查 %2 个张量中 %1 个（%3）的全部数值，查找 NaN、无穷大和连续的零。</translation>
    </message>
    <message>
        <source>Expert groups</source>
        <translation>专家组数</translation>
    </message>
    <message>
        <source>Expert scale</source>
        <translation>专家缩放系数</translation>
    </message>
    <message>
        <source>Experts per token</source>
        <translation>每 token 专家数</translation>
    </message>
    <message>
        <source>Experts</source>
        <translation>专家数</translation>
    </message>
    <message>
        <source>Export config.json into %1 first.</source>
        <translation>请先把 config.json 导出到 %1。</translation>
    </message>
    <message>
        <source>Export it in the native format.</source>
        <translation>请以原生格式导出。</translation>
    </message>
    <message>
        <source>Export one.</source>
        <translation>请导出一份。</translation>
    </message>
    <message>
        <source>Export to config.json in a folder of this checkpoint&apos;s own.</source>
        <translation>请导出到此检查点专用文件夹中的 config.json。</translation>
    </message>
    <message>
        <source>Few trainers choose that, and a wrong mask lowers acceptance without an error.</source>
        <translation>很少有训练程序这样选择，而掩码错误会降低接受率且不报错。</translation>
    </message>
    <message>
        <source>Fewer candidates than in training silently lower acceptance; more cost time.</source>
        <translation>候选数比训练时少，接受率会下降且不报错；更多则更耗时。</translation>
    </message>
    <message>
        <source>File name too long</source>
        <translation>文件名过长</translation>
    </message>
    <message>
        <source>File too large</source>
        <translation>文件过大</translation>
    </message>
    <message>
        <source>Follows from the tensors.</source>
        <translation>由张量推导得出。</translation>
    </message>
    <message>
        <source>Free some memory, or raise the limit.</source>
        <translation>请释放一些内存，或提高内存限制。</translation>
    </message>
    <message>
        <source>Free some space, or choose another disk.</source>
        <translation>请释放一些空间，或选择其他磁盘。</translation>
    </message>
    <message>
        <source>GLM-4 and GLM-4.5</source>
        <translation>GLM-4 和 GLM-4.5</translation>
    </message>
    <message>
        <source>GLM-4 language model</source>
        <translation>GLM-4 语言模型</translation>
    </message>
    <message>
        <source>GLM-4-9B-0414</source>
        <translation>GLM-4-9B-0414</translation>
    </message>
    <message>
        <source>GLM-4.5 language model</source>
        <translation>GLM-4.5 语言模型</translation>
    </message>
    <message>
        <source>GLM-4.5</source>
        <translation>GLM-4.5</translation>
    </message>
    <message>
        <source>GLM-4.5-Air</source>
        <translation>GLM-4.5-Air</translation>
    </message>
    <message>
        <source>GPT-2 language model</source>
        <translation>GPT-2 语言模型</translation>
    </message>
    <message>
        <source>GPT-NeoX language model</source>
        <translation>GPT-NeoX 语言模型</translation>
    </message>
    <message>
        <source>GPT-NeoX-20B</source>
        <translation>GPT-NeoX-20B</translation>
    </message>
    <message>
        <source>GRU width %1</source>
        <translation>GRU 宽度 %1</translation>
    </message>
    <message>
        <source>Gemma 2 27B</source>
        <translation>Gemma 2 27B</translation>
    </message>
    <message>
        <source>Gemma 2 9B</source>
        <translation>Gemma 2 9B</translation>
    </message>
    <message>
        <source>Gemma 2 language model</source>
        <translation>Gemma 2 语言模型</translation>
    </message>
    <message>
        <source>Gemma 3 1B</source>
        <translation>Gemma 3 1B</translation>
    </message>
    <message>
        <source>Gemma 3 27B</source>
        <translation>Gemma 3 27B</translation>
    </message>
    <message>
        <source>Gemma 3 4B</source>
        <translation>Gemma 3 4B</translation>
    </message>
    <message>
        <source>Gemma 3 language model</source>
        <translation>Gemma 3 语言模型</translation>
    </message>
    <message>
        <source>Gemma 3 multimodal language model</source>
        <translation>Gemma 3 多模态语言模型</translation>
    </message>
    <message>
        <source>Gemma 3</source>
        <translation>Gemma 3</translation>
    </message>
    <message>
        <source>Gemma 4 31B and 26B-A4B</source>
        <translation>Gemma 4 31B 和 26B-A4B</translation>
    </message>
    <message>
        <source>Gemma 4 assistant</source>
        <translation>Gemma 4 辅助模型</translation>
    </message>
    <message>
        <source>Gemma 4 language model</source>
        <translation>Gemma 4 语言模型</translation>
    </message>
    <message>
        <source>Gemma 4 multimodal language model</source>
        <translation>Gemma 4 多模态语言模型</translation>
    </message>
    <message>
        <source>Gemma 4</source>
        <translation>Gemma 4</translation>
    </message>
    <message>
        <source>Gemma</source>
        <translation>Gemma</translation>
    </message>
    <message>
        <source>Get a copy of the weights that has d2t, or check the target.</source>
        <translation>请获取带有 d2t 的权重，或检查目标模型。</translation>
    </message>
    <message>
        <source>Give %1 a value, then export.</source>
        <translation>请为 %1 填写取值，然后导出。</translation>
    </message>
    <message>
        <source>Give its 64 hex digits.</source>
        <translation>请给出它的 64 位十六进制数字。</translation>
    </message>
    <message>
        <source>Give its config.json or its folder. Known models: %1.</source>
        <translation>请给出它的 config.json 或文件夹。已知模型：%1。</translation>
    </message>
    <message>
        <source>Give the config.json or the folder of the model that the drafter drafts for.</source>
        <translation>请给出草稿模型所服务的那个模型的 config.json 或文件夹。</translation>
    </message>
    <message>
        <source>Give your user read access to it and to the folders above it.</source>
        <translation>请让你的用户有权读取它及其各级上层文件夹。</translation>
    </message>
    <message>
        <source>Granite 3.3 2B</source>
        <translation>Granite 3.3 2B</translation>
    </message>
    <message>
        <source>Granite 3.3 8B</source>
        <translation>Granite 3.3 8B</translation>
    </message>
    <message>
        <source>Groups per token</source>
        <translation>每 token 组数</translation>
    </message>
    <message>
        <source>Half of its rows are queries, and half gate the output.</source>
        <translation>它的一半行是 query，另一半用于输出门控。</translation>
    </message>
    <message>
        <source>Head size in full layers</source>
        <translation>全注意力层头维度</translation>
    </message>
    <message>
        <source>Head size</source>
        <translation>头维度</translation>
    </message>
    <message>
        <source>Heads</source>
        <translation>注意力头数</translation>
    </message>
    <message>
        <source>Hugging Face&apos;s list of this revision&apos;s files</source>
        <translation>Hugging Face 上此版本的文件列表</translation>
    </message>
    <message>
        <source>If it does not describe the tensors, engines fail to load them or compute nonsense.</source>
        <translation>如果它与张量不符，引擎会加载失败，或算出无意义的结果。</translation>
    </message>
    <message>
        <source>If it is false and no head is stored, the head is random. If it is true, a stored head is discarded.</source>
        <translation>若为 false 且没有存储输出头，输出头就是随机的。若为 true，已存储的输出头会被丢弃。</translation>
    </message>
    <message>
        <source>If it is false, SGLang silently drops stored biases; if true, absent ones are left random.</source>
        <translation>若为 false，SGLang 会静默丢弃已存储的偏置；若为 true，缺少的偏置将保持随机值。</translation>
    </message>
    <message>
        <source>If it is false, stored biases are dropped; if true, absent ones are made up.</source>
        <translation>若为 false，已存储的偏置会被丢弃；若为 true，缺少的偏置会被凭空补上。</translation>
    </message>
    <message>
        <source>If it is false, stored norms are dropped; if true, absent ones are made up.</source>
        <translation>若为 false，已存储的归一化层会被丢弃；若为 true，缺少的会被凭空补上。</translation>
    </message>
    <message>
        <source>If it is false, vLLM fails and SGLang silently drops the norms.</source>
        <translation>若为 false，vLLM 会失败，SGLang 则静默丢弃这些归一化层。</translation>
    </message>
    <message>
        <source>If it is not the target&apos;s, vLLM silently maps tokens wrongly.</source>
        <translation>如果与目标模型的不同，vLLM 会错误地映射 token 且不报错。</translation>
    </message>
    <message>
        <source>If it is wrong, engines drop the confidence head or run a random one.</source>
        <translation>如果有误，引擎会丢弃置信度头，或运行一个随机的置信度头。</translation>
    </message>
    <message>
        <source>If it is wrong, the confidence head fails to load.</source>
        <translation>如果有误，置信度头会加载失败。</translation>
    </message>
    <message>
        <source>If it should be that very checkpoint, download it again.</source>
        <translation>如果它本应就是那个检查点，请重新下载。</translation>
    </message>
    <message>
        <source>If the SHA-256 is the publisher&apos;s, the training or the quantisation overflowed and must be redone. If not, download the weights again.</source>
        <translation>如果 SHA-256 与发布者的一致，说明训练或量化时发生了溢出，必须重做。否则请重新下载权重。</translation>
    </message>
    <message>
        <source>If the config is right, the weights have lost their last layers.</source>
        <translation>如果配置是对的，那么权重丢失了最后几层。</translation>
    </message>
    <message>
        <source>If the config is right, this is the wrong target.</source>
        <translation>如果配置是对的，那么目标模型选错了。</translation>
    </message>
    <message>
        <source>Image and text encoder</source>
        <translation>图文编码器</translation>
    </message>
    <message>
        <source>Image autoencoder</source>
        <translation>图像自编码器</translation>
    </message>
    <message>
        <source>Image-to-text model (encoder-decoder)</source>
        <translation>图生文模型（编码器-解码器）</translation>
    </message>
    <message>
        <source>In %1, %2 is %3, which has the wrong type. transformers 5, and so vLLM and SGLang, refuse it.</source>
        <translation>%1 中的 %2 为 %3，类型不对。transformers 5 会拒绝它，vLLM 和 SGLang 也因此拒绝。</translation>
    </message>
    <message>
        <source>In %1, %2.</source>
        <translation>在 %1 中，%2。</translation>
    </message>
    <message>
        <source>In %1, rope_scaling and rope_parameters ask for different scaling. transformers silently takes rope_scaling.</source>
        <translation>%1 中的 rope_scaling 和 rope_parameters 要求不同的缩放。transformers 会静默采用 rope_scaling。</translation>
    </message>
    <message>
        <source>In %1, rope_scaling has a factor but no rope_type. Engines fail, or silently ignore it.</source>
        <translation>%1 中的 rope_scaling 有 factor 却没有 rope_type。引擎会失败，或静默忽略它。</translation>
    </message>
    <message>
        <source>In %1, the layers&apos; model_type is %2. It must name the drafter&apos;s own layers, or the file is refused.</source>
        <translation>%1 中各层的 model_type 为 %2。它必须是草稿模型自身各层的类型，否则该文件会被拒绝。</translation>
    </message>
    <message>
        <source>In the speculators format vLLM silently drops final_logit_softcapping.</source>
        <translation>使用 speculators 格式时，vLLM 会静默丢弃 final_logit_softcapping。</translation>
    </message>
    <message>
        <source>In the speculators format vLLM silently drops input_embedding_scale.</source>
        <translation>使用 speculators 格式时，vLLM 会静默丢弃 input_embedding_scale。</translation>
    </message>
    <message>
        <source>In the speculators format vLLM silently drops output_multiplier.</source>
        <translation>使用 speculators 格式时，vLLM 会静默丢弃 output_multiplier。</translation>
    </message>
    <message>
        <source>In the speculators format vLLM silently makes the full layers causal too when some layers slide.</source>
        <translation>使用 speculators 格式时，只要有滑动窗口层，vLLM 就会静默地把全注意力层也变成因果注意力。</translation>
    </message>
    <message>
        <source>In the speculators format vLLM then takes false, and SGLang true.</source>
        <translation>这时在 speculators 格式下，vLLM 取 false，而 SGLang 取 true。</translation>
    </message>
    <message>
        <source>Input/output error</source>
        <translation>输入/输出错误</translation>
    </message>
    <message>
        <source>Install the OpenSSH client (openssh-client), and put it on your PATH.</source>
        <translation>请安装 OpenSSH 客户端（openssh-client），并把它加入 PATH。</translation>
    </message>
    <message>
        <source>Invalid argument</source>
        <translation>参数无效</translation>
    </message>
    <message>
        <source>Is a directory</source>
        <translation>是一个目录</translation>
    </message>
    <message>
        <source>It adapts %1.</source>
        <translation>它作用于 %1。</translation>
    </message>
    <message>
        <source>It answered nothing for %1 seconds.</source>
        <translation>它已有 %1 秒没有响应。</translation>
    </message>
    <message>
        <source>It balances the load between the experts.</source>
        <translation>它用于均衡各专家的负载。</translation>
    </message>
    <message>
        <source>It changes attention in every layer, silently. Left unset, sliding layers are causal and full ones are not.</source>
        <translation>它会改变每一层的注意力，且没有任何提示。不设置时，滑动窗口层是因果的，全注意力层则不是。</translation>
    </message>
    <message>
        <source>It counts the rows of the embedding, padding included, and not the tokenizer&apos;s tokens. With another value the weights fail to load.</source>
        <translation>它是嵌入矩阵的行数（含填充行），而不是分词器的 token 数。换成别的值，权重会加载失败。</translation>
    </message>
    <message>
        <source>It drops the scales without a word, and drafts badly.</source>
        <translation>它会不加提示地丢弃缩放因子，草稿质量因此很差。</translation>
    </message>
    <message>
        <source>It drops these tensors without a word, and drafts with a random fc.</source>
        <translation>它会不加提示地丢弃这些张量，并用随机的 fc 生成草稿。</translation>
    </message>
    <message>
        <source>It embeds the previous token for the Markov head.</source>
        <translation>它为 Markov 头嵌入前一个 token。</translation>
    </message>
    <message>
        <source>It expands the cached vector to each head&apos;s key and value.</source>
        <translation>它把缓存的向量展开为每个头的 key 和 value。</translation>
    </message>
    <message>
        <source>It gives each layer its own small embedding of the token.</source>
        <translation>它为每一层提供该层专用的小型 token 嵌入。</translation>
    </message>
    <message>
        <source>It has %1, which layer %2 lacks.</source>
        <translation>它有 %1，而第 %2 层没有。</translation>
    </message>
    <message>
        <source>It has no config of its own. Engines serve it from its target&apos;s folder, with the target&apos;s config and the method mtp.</source>
        <translation>它没有自己的配置。引擎从目标模型的文件夹加载它，使用目标模型的配置和 mtp 方法。</translation>
    </message>
    <message>
        <source>It has one entry for each head, so its length is their number.</source>
        <translation>它为每个头保存一项，因此长度就是头数。</translation>
    </message>
    <message>
        <source>It has these shapes.</source>
        <translation>它具有这些形状。</translation>
    </message>
    <message>
        <source>It holds a weight of %1.</source>
        <translation>它保存的权重形状为 %1。</translation>
    </message>
    <message>
        <source>It holds the gate and the up projection.</source>
        <translation>它包含 gate 和 up 投影。</translation>
    </message>
    <message>
        <source>It holds the gate and up projections of all experts, with the input first.</source>
        <translation>它包含所有专家的 gate 和 up 投影，输入维在前。</translation>
    </message>
    <message>
        <source>It holds the gate and up projections of all experts.</source>
        <translation>它包含所有专家的 gate 和 up 投影。</translation>
    </message>
    <message>
        <source>It holds the query, key and value projections, head by head.</source>
        <translation>它包含 query、key 和 value 投影，按头依次排列。</translation>
    </message>
    <message>
        <source>It holds the query, key and value projections, with the input first.</source>
        <translation>它包含 query、key 和 value 投影，输入维在前。</translation>
    </message>
    <message>
        <source>It holds the query, key and value projections.</source>
        <translation>它包含 query、key 和 value 投影。</translation>
    </message>
    <message>
        <source>It is an old buffer with one frequency for each pair of channels in a head.</source>
        <translation>它是旧版遗留的缓冲区，为一个头内的每对通道保存一个频率。</translation>
    </message>
    <message>
        <source>It is neither a drafter nor a language model of a family that Shapewright knows. Use the config that came with it.</source>
        <translation>它既不是草稿模型，也不属于 Shapewright 已知的语言模型系列。请使用它自带的配置。</translation>
    </message>
    <message>
        <source>It is not known to be a decoder that keeps a cache.</source>
        <translation>无法确定它是使用缓存的解码器。</translation>
    </message>
    <message>
        <source>It is not known which tensors a token uses.</source>
        <translation>不知道一个 token 会用到哪些张量。</translation>
    </message>
    <message>
        <source>It is served with the config of its DeepSeek-V4 target.</source>
        <translation>部署时使用其 DeepSeek-V4 目标模型的配置。</translation>
    </message>
    <message>
        <source>It is the class that generates text with the model_type %1.</source>
        <translation>这是 model_type 为 %1 时用于生成文本的类。</translation>
    </message>
    <message>
        <source>It is the commonest length among published drafters.</source>
        <translation>这是已发布草稿模型中最常见的长度。</translation>
    </message>
    <message>
        <source>It is the commonest value among published drafters.</source>
        <translation>这是已发布草稿模型中最常见的值。</translation>
    </message>
    <message>
        <source>It is the commonest window among published drafters.</source>
        <translation>这是已发布草稿模型中最常见的窗口大小。</translation>
    </message>
    <message>
        <source>It is the commonest window.</source>
        <translation>这是最常见的窗口大小。</translation>
    </message>
    <message>
        <source>It is the drafter&apos;s own copy of the embedding.</source>
        <translation>它是草稿模型自带的嵌入矩阵副本。</translation>
    </message>
    <message>
        <source>It is the mask token of the target&apos;s tokenizer.</source>
        <translation>这是目标模型分词器的掩码 token。</translation>
    </message>
    <message>
        <source>It is the only value for one group.</source>
        <translation>只有一个组时，这是唯一可能的值。</translation>
    </message>
    <message>
        <source>It is the pattern that this family&apos;s code assumes.</source>
        <translation>这是该系列的代码默认采用的排列。</translation>
    </message>
    <message>
        <source>It is the speculators trainer&apos;s default.</source>
        <translation>这是 speculators 训练程序的默认值。</translation>
    </message>
    <message>
        <source>It is the target as far as it is known.</source>
        <translation>这是就目前所知的目标模型。</translation>
    </message>
    <message>
        <source>It joins the next token&apos;s embedding to the hidden state for the prediction layer. It is not a drafter&apos;s fc.</source>
        <translation>它为预测层把下一个 token 的嵌入与隐藏状态合并。它不是草稿模型的 fc。</translation>
    </message>
    <message>
        <source>It joins the next token&apos;s embedding to the hidden state. It marks a prediction layer, which num_hidden_layers does not count.</source>
        <translation>它把下一个 token 的嵌入与隐藏状态合并。它是预测层的标志，而预测层不计入 num_hidden_layers。</translation>
    </message>
    <message>
        <source>It lacks %1, which layer %2 has.</source>
        <translation>它缺少 %1，而第 %2 层有。</translation>
    </message>
    <message>
        <source>It marks the target&apos;s tokens that the drafter may propose.</source>
        <translation>它标记了目标模型的哪些 token 可以被草稿模型提出。</translation>
    </message>
    <message>
        <source>It matters only where layer_types is absent.</source>
        <translation>它只在没有 layer_types 时起作用。</translation>
    </message>
    <message>
        <source>It matters to batches and to training.</source>
        <translation>它会影响批处理和训练。</translation>
    </message>
    <message>
        <source>It mixes each channel of the queries, keys and values over the last few tokens.</source>
        <translation>它在最近几个 token 上对 query、key 和 value 的每个通道做混合。</translation>
    </message>
    <message>
        <source>It must be %1.</source>
        <translation>它必须是 %1。</translation>
    </message>
    <message>
        <source>It must equal %1 of the target, %2.</source>
        <translation>它必须等于目标模型 %2 的 %1。</translation>
    </message>
    <message>
        <source>It names the drafter&apos;s own layers, not the target&apos;s. transformers refuses a type that it does not know.</source>
        <translation>它指的是草稿模型自身各层的类型，而不是目标模型的。transformers 会拒绝它不认识的类型。</translation>
    </message>
    <message>
        <source>It needs a base model with %1.</source>
        <translation>它对基座模型的要求是：%1。</translation>
    </message>
    <message>
        <source>It needs a base model.</source>
        <translation>它需要一个基座模型。</translation>
    </message>
    <message>
        <source>It needs a config of its target&apos;s type with one layer, and the method eagle. Take the one that came with it.</source>
        <translation>它需要一份与目标模型同类型、只有一层的配置，并使用 eagle 方法。请使用它自带的配置。</translation>
    </message>
    <message>
        <source>It needs a config with the model_type medusa, its number of heads and its number of layers. Take the one that came with it.</source>
        <translation>它需要一份 model_type 为 medusa、并写明头数和层数的配置。请使用它自带的配置。</translation>
    </message>
    <message>
        <source>It needs a value for %1.</source>
        <translation>需要先有 %1 的值。</translation>
    </message>
    <message>
        <source>It needs its publisher&apos;s config, which describes its own Gemma 4 layers.</source>
        <translation>它需要发布者提供的配置，其中描述了它自己的 Gemma 4 层。</translation>
    </message>
    <message>
        <source>It needs its publisher&apos;s config, with DFlashLagunaForCausalLM, gating and dflash_config.causal. A plain DFlash config would not load its fused and gated attention.</source>
        <translation>它需要发布者提供的配置，其中有 DFlashLagunaForCausalLM、gating 和 dflash_config.causal。普通的 DFlash 配置无法加载它带门控的融合注意力。</translation>
    </message>
    <message>
        <source>It needs its publisher&apos;s config, with MuseGlimmerAssistantModel, the model_type muse_glimmer_assistant, and the layer ids, mask and block size at the top level.</source>
        <translation>它需要发布者提供的配置，其中有 MuseGlimmerAssistantModel、值为 muse_glimmer_assistant 的 model_type，以及位于顶层的层编号、掩码和块大小。</translation>
    </message>
    <message>
        <source>It needs its publisher&apos;s config, with attention_sink_bias, attention_value_scale and its window, and the file mask_embedding.pt. A plain DFlash config would load and draft badly.</source>
        <translation>它需要发布者提供的配置（含 attention_sink_bias、attention_value_scale 和窗口大小），以及文件 mask_embedding.pt。普通的 DFlash 配置虽能加载，但草稿质量很差。</translation>
    </message>
    <message>
        <source>It needs the config that it was trained with, for its mask token and its parallel drafting settings.</source>
        <translation>它需要训练时所用的配置，以获得掩码 token 和并行生成草稿的设置。</translation>
    </message>
    <message>
        <source>It normalises all heads at once, so it does not show their size.</source>
        <translation>它对所有头一起做归一化，因此看不出头维度。</translation>
    </message>
    <message>
        <source>It normalises each key head, so its length is the head size.</source>
        <translation>它对每个 key 头做归一化，因此长度就是头维度。</translation>
    </message>
    <message>
        <source>It normalises each query head, so its length is the head size.</source>
        <translation>它对每个 query 头做归一化，因此长度就是头维度。</translation>
    </message>
    <message>
        <source>It normalises one head at a time, so its length is the head size.</source>
        <translation>它每次对一个头做归一化，因此长度就是头维度。</translation>
    </message>
    <message>
        <source>It normalises the last layer&apos;s output for the head.</source>
        <translation>它对最后一层的输出做归一化，再交给输出头。</translation>
    </message>
    <message>
        <source>It predicts whether a draft will be accepted.</source>
        <translation>它预测草稿是否会被接受。</translation>
    </message>
    <message>
        <source>It reads layers %1 of the target&apos;s %2.</source>
        <translation>它读取目标模型 %2 层中的第 %1 层。</translation>
    </message>
    <message>
        <source>It reads layers %1 of the target.</source>
        <translation>它读取目标模型的第 %1 层。</translation>
    </message>
    <message>
        <source>It refuses the packed shape.</source>
        <translation>它会拒绝打包后的形状。</translation>
    </message>
    <message>
        <source>It rests on a guess: %1.</source>
        <translation>这基于猜测值：%1。</translation>
    </message>
    <message>
        <source>It scales the target&apos;s embedding for the drafter. A wrong scale silently spoils the drafts.</source>
        <translation>它为草稿模型缩放目标模型的嵌入。系数错误会破坏草稿，且不报错。</translation>
    </message>
    <message>
        <source>It scores the experts for each token. How many are then used leaves no trace.</source>
        <translation>它为每个 token 给各专家打分。权重中看不出随后会选用几个专家。</translation>
    </message>
    <message>
        <source>It scores the next token. A tied model may store it too, as a copy of the embedding.</source>
        <translation>它为下一个 token 打分。绑定权重的模型也可能存储它，作为嵌入矩阵的副本。</translation>
    </message>
    <message>
        <source>It scores the next token.</source>
        <translation>它为下一个 token 打分。</translation>
    </message>
    <message>
        <source>It scores the tokens that the drafter may propose.</source>
        <translation>它为草稿模型可以提出的 token 打分。</translation>
    </message>
    <message>
        <source>It sent something that is not SFTP.</source>
        <translation>它发来的内容不是 SFTP。</translation>
    </message>
    <message>
        <source>It takes rank %1 up to the %2 outputs of %3.</source>
        <translation>它把秩 %1 升到 %3 的 %2 维输出。</translation>
    </message>
    <message>
        <source>It takes the %1 inputs of %2 down to rank %3.</source>
        <translation>它把 %2 的 %1 维输入降到秩 %3。</translation>
    </message>
    <message>
        <source>It turns image features into the language model&apos;s embeddings.</source>
        <translation>它把图像特征转换为语言模型的嵌入。</translation>
    </message>
    <message>
        <source>It turns merged patches into the language model&apos;s embeddings.</source>
        <translation>它把合并后的图像块转换为语言模型的嵌入。</translation>
    </message>
    <message>
        <source>It turns that into a bias on the next token&apos;s logits.</source>
        <translation>它把该嵌入转换为下一个 token 的 logits 偏置。</translation>
    </message>
    <message>
        <source>It was trained for another target than %1.</source>
        <translation>它是针对 %1 以外的目标模型训练的。</translation>
    </message>
    <message>
        <source>Its %1 is %2 %3, and that of layer %4 is %5 %6.</source>
        <translation>它的 %1 为 %2 %3，而第 %4 层的为 %5 %6。</translation>
    </message>
    <message>
        <source>Its layers are not Qwen3 layers, so it needs the Gemma 4 config that it was trained with.</source>
        <translation>它的层不是 Qwen3 层，因此需要训练时所用的 Gemma 4 配置。</translation>
    </message>
    <message>
        <source>Its length is the head size, which is larger in layers with full attention.</source>
        <translation>它的长度就是头维度，全注意力层的头维度更大。</translation>
    </message>
    <message>
        <source>Its output is all that the KV cache holds for a token.</source>
        <translation>KV 缓存为每个 token 保存的全部内容就是它的输出。</translation>
    </message>
    <message>
        <source>Its shape cannot be worked out, so its parameter count is an estimate.</source>
        <translation>无法推算它的形状，因此它的参数量是估计值。</translation>
    </message>
    <message>
        <source>KV cache</source>
        <translation>KV 缓存</translation>
    </message>
    <message>
        <source>KV heads in full layers</source>
        <translation>全注意力层 KV 头数</translation>
    </message>
    <message>
        <source>KV heads</source>
        <translation>KV 头数</translation>
    </message>
    <message>
        <source>KV rank %1</source>
        <translation>KV 秩 %1</translation>
    </message>
    <message>
        <source>Kimi-K2</source>
        <translation>Kimi-K2</translation>
    </message>
    <message>
        <source>Laguna DFlash drafter</source>
        <translation>Laguna DFlash 草稿模型</translation>
    </message>
    <message>
        <source>Language model of an unknown family</source>
        <translation>未知系列的语言模型</translation>
    </message>
    <message>
        <source>Latent attention is cached in its compressed form.</source>
        <translation>潜在注意力以压缩形式缓存。</translation>
    </message>
    <message>
        <source>Launch commands are for drafters.</source>
        <translation>启动命令只适用于草稿模型。</translation>
    </message>
    <message>
        <source>Layer %1 does not exist: the target&apos;s layers are 0 to %2.</source>
        <translation>第 %1 层不存在：目标模型的层编号为 0 至 %2。</translation>
    </message>
    <message>
        <source>Layer %1: %2, %3 parameters.</source>
        <translation>第 %1 层：%2，%3 参数。</translation>
    </message>
    <message>
        <source>Layer types</source>
        <translation>层类型</translation>
    </message>
    <message>
        <source>Layers %1: %2, %3 parameters each.</source>
        <translation>第 %1 层：%2，每层 %3 参数。</translation>
    </message>
    <message>
        <source>Layers that are not known to slide keep every token.</source>
        <translation>不确定是否使用滑动窗口的层，按保留全部 token 计算。</translation>
    </message>
    <message>
        <source>Layers that reuse keys</source>
        <translation>复用 key 的层数</translation>
    </message>
    <message>
        <source>Layers with full attention have a v_proj.</source>
        <translation>全注意力层有 v_proj。</translation>
    </message>
    <message>
        <source>Layers with full attention have larger heads, and the last layer is always one of them.</source>
        <translation>全注意力层的头维度更大，而且最后一层总是全注意力层。</translation>
    </message>
    <message>
        <source>Layers with full attention have no v_proj, so their keys serve as values.</source>
        <translation>全注意力层没有 v_proj，因此它们的 key 兼作 value。</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Llama 2 and Mistral</source>
        <translation>Llama 2 和 Mistral</translation>
    </message>
    <message>
        <source>Llama 2</source>
        <translation>Llama 2</translation>
    </message>
    <message>
        <source>Llama 3.1</source>
        <translation>Llama 3.1</translation>
    </message>
    <message>
        <source>Llama 3.2 1B</source>
        <translation>Llama 3.2 1B</translation>
    </message>
    <message>
        <source>Llama 3.2 3B</source>
        <translation>Llama 3.2 3B</translation>
    </message>
    <message>
        <source>Llama-style language model</source>
        <translation>Llama 类语言模型</translation>
    </message>
    <message>
        <source>LoRA adapter (DoRA)</source>
        <translation>LoRA 适配器（DoRA）</translation>
    </message>
    <message>
        <source>LoRA adapter</source>
        <translation>LoRA 适配器</translation>
    </message>
    <message>
        <source>Load it on that model, whose config.json applies. Keep its adapter_config.json: lora_alpha leaves no trace in the tensors.</source>
        <translation>请把它加载到该模型上，并使用该模型的 config.json。请保留它的 adapter_config.json：张量中看不出 lora_alpha。</translation>
    </message>
    <message>
        <source>Loaders stop with “%1” (%2).</source>
        <translation>加载程序会报“%1”（%2）并停止。</translation>
    </message>
    <message>
        <source>Loaders then divide the hidden size by the heads, or take a default of their own, and the weights do not fit.</source>
        <translation>这时加载程序会用隐藏维度除以头数，或采用自己的默认值，结果与权重不符。</translation>
    </message>
    <message>
        <source>Logit cap</source>
        <translation>Logit 上限</translation>
    </message>
    <message>
        <source>Logit multiplier</source>
        <translation>Logit 乘数</translation>
    </message>
    <message>
        <source>Lost with them: %1.</source>
        <translation>随之丢失的有：%1。</translation>
    </message>
    <message>
        <source>MLP width %1</source>
        <translation>MLP 宽度 %1</translation>
    </message>
    <message>
        <source>MLP</source>
        <translation>MLP</translation>
    </message>
    <message>
        <source>Mask token</source>
        <translation>掩码 token</translation>
    </message>
    <message>
        <source>Medusa heads</source>
        <translation>Medusa 头</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>显存</translation>
    </message>
    <message>
        <source>MiMo DFlash drafter</source>
        <translation>MiMo DFlash 草稿模型</translation>
    </message>
    <message>
        <source>MiniMax-M2 language model</source>
        <translation>MiniMax-M2 语言模型</translation>
    </message>
    <message>
        <source>MiniMax-M2.5</source>
        <translation>MiniMax-M2.5</translation>
    </message>
    <message>
        <source>Mistral 7B from v0.2</source>
        <translation>Mistral 7B（v0.2 起）</translation>
    </message>
    <message>
        <source>Mistral 7B v0.1</source>
        <translation>Mistral 7B v0.1</translation>
    </message>
    <message>
        <source>Mixtral language model</source>
        <translation>Mixtral 语言模型</translation>
    </message>
    <message>
        <source>Mixtral-8x7B</source>
        <translation>Mixtral-8x7B</translation>
    </message>
    <message>
        <source>Model parameters</source>
        <translation>模型参数</translation>
    </message>
    <message>
        <source>Model type</source>
        <translation>模型类型</translation>
    </message>
    <message>
        <source>Most other layers have experts.</source>
        <translation>其他层大多有专家。</translation>
    </message>
    <message>
        <source>Most tokenizers add the start token themselves.</source>
        <translation>大多数分词器会自行添加起始 token。</translation>
    </message>
    <message>
        <source>Multi-token prediction head</source>
        <translation>多 token 预测（MTP）头</translation>
    </message>
    <message>
        <source>Multimodal language model of an unknown family</source>
        <translation>未知系列的多模态语言模型</translation>
    </message>
    <message>
        <source>Muse Glimmer assistant</source>
        <translation>Muse Glimmer 辅助模型</translation>
    </message>
    <message>
        <source>Must equal the target model&apos;s.</source>
        <translation>必须与目标模型的值相同。</translation>
    </message>
    <message>
        <source>Name a file on a disk, not a folder, a pipe or a device.</source>
        <translation>请指定磁盘上的文件，而不是文件夹、管道或设备。</translation>
    </message>
    <message>
        <source>Name a file to open another set. To serve one, give it a folder of its own.</source>
        <translation>要打开另一组，请指定其中的文件。要部署某一组，请把它放入单独的文件夹。</translation>
    </message>
    <message>
        <source>Name the target for a better guess.</source>
        <translation>指定目标模型可以让猜测更准确。</translation>
    </message>
    <message>
        <source>Nearly every model with these tensors uses it.</source>
        <translation>具有这些张量的模型几乎都使用该值。</translation>
    </message>
    <message>
        <source>No MLP projection has a bias.</source>
        <translation>MLP 投影都没有偏置。</translation>
    </message>
    <message>
        <source>No attention projection has a bias.</source>
        <translation>注意力投影都没有偏置。</translation>
    </message>
    <message>
        <source>No bundle is made of weights that will not load. %1</source>
        <translation>无法加载的权重不会被制成部署包。%1</translation>
    </message>
    <message>
        <source>No confidence head is stored.</source>
        <translation>没有存储置信度头。</translation>
    </message>
    <message>
        <source>No config can repair this. Check that all tensors come from one model.</source>
        <translation>任何配置都无法修复此问题。请确认所有张量都来自同一个模型。</translation>
    </message>
    <message>
        <source>No config can repair this. Get a complete copy of the weights.</source>
        <translation>任何配置都无法修复此问题。请获取完整的权重。</translation>
    </message>
    <message>
        <source>No copy is made of weights that will not load. %1</source>
        <translation>权重无法加载，不会生成副本。%1</translation>
    </message>
    <message>
        <source>No head is stored, but the names are those of a model without its head, such as an embedding model.</source>
        <translation>没有存储输出头，但从张量名看，这是本就不带输出头的模型，例如嵌入模型。</translation>
    </message>
    <message>
        <source>No head is stored, so loaders that do not tie it run with a random one.</source>
        <translation>没有存储输出头，因此不做绑定的加载程序会用随机的输出头运行。</translation>
    </message>
    <message>
        <source>No head is stored, so the embedding serves as one.</source>
        <translation>没有存储输出头，因此嵌入矩阵兼作输出头。</translation>
    </message>
    <message>
        <source>No head size stands out in the query and key weights.</source>
        <translation>从 query 和 key 权重中看不出明显的头维度。</translation>
    </message>
    <message>
        <source>No host called %1 can be found.</source>
        <translation>找不到名为 %1 的主机。</translation>
    </message>
    <message>
        <source>No index is rebuilt for weights that will not load. %1</source>
        <translation>权重无法加载，不会重建索引。%1</translation>
    </message>
    <message>
        <source>No layer has a q_norm.</source>
        <translation>没有任何层带有 q_norm。</translation>
    </message>
    <message>
        <source>No layer has experts.</source>
        <translation>没有任何层带有专家。</translation>
    </message>
    <message>
        <source>No space left on device</source>
        <translation>设备上没有剩余空间</translation>
    </message>
    <message>
        <source>No such file or directory</source>
        <translation>没有该文件或目录</translation>
    </message>
    <message>
        <source>No values were read.</source>
        <translation>未读取任何数值。</translation>
    </message>
    <message>
        <source>No vision projection stores clipping bounds.</source>
        <translation>视觉投影都没有存储截断范围。</translation>
    </message>
    <message>
        <source>No weight file has the SHA-256 that you gave, %1.</source>
        <translation>没有任何权重文件的 SHA-256 是你给出的 %1。</translation>
    </message>
    <message>
        <source>No weight is stored quantised.</source>
        <translation>没有以量化形式存储的权重。</translation>
    </message>
    <message>
        <source>Norm before residual</source>
        <translation>残差前归一化</translation>
    </message>
    <message>
        <source>Norm epsilon</source>
        <translation>归一化 epsilon</translation>
    </message>
    <message>
        <source>Normalise expert weights</source>
        <translation>专家权重归一化</translation>
    </message>
    <message>
        <source>Not a directory</source>
        <translation>不是目录</translation>
    </message>
    <message>
        <source>Not compared: %1.</source>
        <translation>未比较：%1 个。</translation>
    </message>
    <message>
        <source>Nothing could ask you for a password or passphrase here: add the key to your agent (ssh-add), or install ssh-askpass.</source>
        <translation>这里无法向你询问密码或密钥口令：请把密钥加入 agent（ssh-add），或安装 ssh-askpass。</translation>
    </message>
    <message>
        <source>OLMo 2 language model</source>
        <translation>OLMo 2 语言模型</translation>
    </message>
    <message>
        <source>OLMo 2</source>
        <translation>OLMo 2</translation>
    </message>
    <message>
        <source>Object detector</source>
        <translation>目标检测模型</translation>
    </message>
    <message>
        <source>Older vLLM releases need the variable for a mix of sliding and full layers. It does no harm in newer ones.</source>
        <translation>混用滑动窗口层和全注意力层时，较旧的 vLLM 版本需要该环境变量。它对较新的版本无害。</translation>
    </message>
    <message>
        <source>One group puts no limit on the router.</source>
        <translation>只设一个组，就不会对路由施加限制。</translation>
    </message>
    <message>
        <source>One sequence of %1 tokens, at 16 bits a value.</source>
        <translation>按一条 %1 个 token 的序列、每个数值 16 位计算。</translation>
    </message>
    <message>
        <source>Only one has a config, so none were compared.</source>
        <translation>只有一方有配置，因此未比较配置。</translation>
    </message>
    <message>
        <source>Only speculative decoding runs it.</source>
        <translation>只有投机解码才会运行它。</translation>
    </message>
    <message>
        <source>Open a real checkpoint for this.</source>
        <translation>此操作需要打开真实的检查点。</translation>
    </message>
    <message>
        <source>Open the folder of one model. This one holds %1.</source>
        <translation>请打开单个模型的文件夹。此文件夹中有 %1。</translation>
    </message>
    <message>
        <source>Operation not permitted</source>
        <translation>不允许的操作</translation>
    </message>
    <message>
        <source>Operation not supported</source>
        <translation>不支持的操作</translation>
    </message>
    <message>
        <source>Other tensors disagree, so this is not proven.</source>
        <translation>其他张量与之不一致，因此该值未得到证实。</translation>
    </message>
    <message>
        <source>P-EAGLE drafter</source>
        <translation>P-EAGLE 草稿模型</translation>
    </message>
    <message>
        <source>Padding token</source>
        <translation>填充 token</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>参数量</translation>
    </message>
    <message>
        <source>Part of the checkpoint cannot be read, so it may have more layers than the %1 seen.</source>
        <translation>检查点有一部分无法读取，因此层数可能多于已看到的 %1 层。</translation>
    </message>
    <message>
        <source>Part of the checkpoint cannot be read, so that list may be short.</source>
        <translation>检查点有一部分无法读取，因此该列表可能不全。</translation>
    </message>
    <message>
        <source>Permission denied</source>
        <translation>权限不足</translation>
    </message>
    <message>
        <source>Phi-3 language model</source>
        <translation>Phi-3 语言模型</translation>
    </message>
    <message>
        <source>Phi-3-mini-4k</source>
        <translation>Phi-3-mini-4k</translation>
    </message>
    <message>
        <source>Phi-4</source>
        <translation>Phi-4</translation>
    </message>
    <message>
        <source>Phi-4-mini</source>
        <translation>Phi-4-mini</translation>
    </message>
    <message>
        <source>Please report it, with the input that caused it.</source>
        <translation>请报告此问题，并附上引发它的输入。</translation>
    </message>
    <message>
        <source>Prediction layers</source>
        <translation>预测层数</translation>
    </message>
    <message>
        <source>Published for %1.</source>
        <translation>这是 %1 发布的值。</translation>
    </message>
    <message>
        <source>Pythia</source>
        <translation>Pythia</translation>
    </message>
    <message>
        <source>Pythia-160M</source>
        <translation>Pythia-160M</translation>
    </message>
    <message>
        <source>Pythia-1B</source>
        <translation>Pythia-1B</translation>
    </message>
    <message>
        <source>Pythia-2.8B</source>
        <translation>Pythia-2.8B</translation>
    </message>
    <message>
        <source>Pythia-410M</source>
        <translation>Pythia-410M</translation>
    </message>
    <message>
        <source>Pythia-70M</source>
        <translation>Pythia-70M</translation>
    </message>
    <message>
        <source>Quantisation</source>
        <translation>量化</translation>
    </message>
    <message>
        <source>Qwen1.5-MoE-A2.7B</source>
        <translation>Qwen1.5-MoE-A2.7B</translation>
    </message>
    <message>
        <source>Qwen2 MoE language model</source>
        <translation>Qwen2 MoE 语言模型</translation>
    </message>
    <message>
        <source>Qwen2 language model</source>
        <translation>Qwen2 语言模型</translation>
    </message>
    <message>
        <source>Qwen2-57B-A14B</source>
        <translation>Qwen2-57B-A14B</translation>
    </message>
    <message>
        <source>Qwen2.5 and Qwen3</source>
        <translation>Qwen2.5 和 Qwen3</translation>
    </message>
    <message>
        <source>Qwen2.5-7B</source>
        <translation>Qwen2.5-7B</translation>
    </message>
    <message>
        <source>Qwen2.5-Instruct</source>
        <translation>Qwen2.5-Instruct</translation>
    </message>
    <message>
        <source>Qwen3 MoE language model</source>
        <translation>Qwen3 MoE 语言模型</translation>
    </message>
    <message>
        <source>Qwen3 language model</source>
        <translation>Qwen3 语言模型</translation>
    </message>
    <message>
        <source>Qwen3</source>
        <translation>Qwen3</translation>
    </message>
    <message>
        <source>Qwen3-30B-A3B</source>
        <translation>Qwen3-30B-A3B</translation>
    </message>
    <message>
        <source>Qwen3-Next language model</source>
        <translation>Qwen3-Next 语言模型</translation>
    </message>
    <message>
        <source>Qwen3-Next-80B-A3B</source>
        <translation>Qwen3-Next-80B-A3B</translation>
    </message>
    <message>
        <source>Qwen3.5 MoE language model</source>
        <translation>Qwen3.5 MoE 语言模型</translation>
    </message>
    <message>
        <source>Qwen3.5 MoE multimodal language model</source>
        <translation>Qwen3.5 MoE 多模态语言模型</translation>
    </message>
    <message>
        <source>Qwen3.5 and Qwen3.6</source>
        <translation>Qwen3.5 和 Qwen3.6</translation>
    </message>
    <message>
        <source>Qwen3.5 language model</source>
        <translation>Qwen3.5 语言模型</translation>
    </message>
    <message>
        <source>Qwen3.5 multimodal language model</source>
        <translation>Qwen3.5 多模态语言模型</translation>
    </message>
    <message>
        <source>Qwen3.5-0.8B</source>
        <translation>Qwen3.5-0.8B</translation>
    </message>
    <message>
        <source>Qwen3.5-35B-A3B</source>
        <translation>Qwen3.5-35B-A3B</translation>
    </message>
    <message>
        <source>Qwen3.5-397B-A17B</source>
        <translation>Qwen3.5-397B-A17B</translation>
    </message>
    <message>
        <source>Raise it if the drafter is to draft on longer prompts.</source>
        <translation>如果要让草稿模型处理更长的提示词，请调大它。</translation>
    </message>
    <message>
        <source>Read from %1.</source>
        <translation>读取自 %1。</translation>
    </message>
    <message>
        <source>Read-only file system</source>
        <translation>只读文件系统</translation>
    </message>
    <message>
        <source>Remove %1</source>
        <translation>删除 %1</translation>
    </message>
    <message>
        <source>Remove the entry</source>
        <translation>删除该项</translation>
    </message>
    <message>
        <source>Remove them</source>
        <translation>删除它们</translation>
    </message>
    <message>
        <source>Resize the embedding, or use the tokenizer that the model was trained with.</source>
        <translation>请调整嵌入矩阵的大小，或使用训练该模型时所用的分词器。</translation>
    </message>
    <message>
        <source>Review %1.</source>
        <translation>请核对：%1。</translation>
    </message>
    <message>
        <source>RoPE base of sliding layers</source>
        <translation>滑窗层 RoPE 基数</translation>
    </message>
    <message>
        <source>RoPE base</source>
        <translation>RoPE 基数</translation>
    </message>
    <message>
        <source>RoPE scaling</source>
        <translation>RoPE 缩放</translation>
    </message>
    <message>
        <source>Rotary size</source>
        <translation>旋转维度</translation>
    </message>
    <message>
        <source>Router function</source>
        <translation>路由打分函数</translation>
    </message>
    <message>
        <source>Routing method</source>
        <translation>路由方法</translation>
    </message>
    <message>
        <source>Run it on the host of %1: its paths are those of that machine.</source>
        <translation>请在 %1 所在的主机上运行：命令中的路径是那台机器上的路径。</translation>
    </message>
    <message>
        <source>Run “%1” in a terminal to see what it waits for.</source>
        <translation>请在终端中运行“%1”，看看它在等待什么。</translation>
    </message>
    <message>
        <source>Run “%1” in a terminal to see why.</source>
        <translation>请在终端中运行“%1”以查看原因。</translation>
    </message>
    <message>
        <source>Run “%1” once in a terminal, check the fingerprint and accept it.</source>
        <translation>请在终端中运行一次“%1”，核对指纹并接受它。</translation>
    </message>
    <message>
        <source>Run “git lfs install &amp;&amp; git lfs pull” in the repository, or download the file itself.</source>
        <translation>请在仓库中运行“git lfs install &amp;&amp; git lfs pull”，或直接下载该文件本身。</translation>
    </message>
    <message>
        <source>SGLang and llama.cpp then take 16, and the speculators library 8.</source>
        <translation>这时 SGLang 和 llama.cpp 取 16，speculators 库取 8。</translation>
    </message>
    <message>
        <source>SGLang has no EAGLE-3 layer with norms on queries and keys.</source>
        <translation>SGLang 没有对 query 和 key 做归一化的 EAGLE-3 层。</translation>
    </message>
    <message>
        <source>SGLang has no reduced vocabulary for this family. It silently drops the drafter&apos;s head, or fails.</source>
        <translation>SGLang 不支持该系列使用缩减词表。它会静默丢弃草稿模型的输出头，或直接失败。</translation>
    </message>
    <message>
        <source>SGLang ignores norm_before_residual, and silently runs this drafter wrongly.</source>
        <translation>SGLang 会忽略 norm_before_residual，从而错误地运行这个草稿模型且不报错。</translation>
    </message>
    <message>
        <source>SGLang ignores sample_from_anchor for DFlash, and silently shifts every proposal by one.</source>
        <translation>SGLang 对 DFlash 会忽略 sample_from_anchor，使每个候选 token 都错开一位且不报错。</translation>
    </message>
    <message>
        <source>SGLang refuses any value but 1.</source>
        <translation>SGLang 只接受 1。</translation>
    </message>
    <message>
        <source>SGLang serves Domino with its DFlash class.</source>
        <translation>SGLang 用它的 DFlash 类来运行 Domino。</translation>
    </message>
    <message>
        <source>SGLang silently drops surplus layers, and runs absent ones with random values.</source>
        <translation>SGLang 会静默丢弃多出的层，并用随机值运行缺少的层。</translation>
    </message>
    <message>
        <source>SGLang then fails.</source>
        <translation>这时 SGLang 会失败。</translation>
    </message>
    <message>
        <source>SGLang then refuses the Domino tensors.</source>
        <translation>这时 SGLang 会拒绝 Domino 的张量。</translation>
    </message>
    <message>
        <source>Save it as plain UTF-8 JSON</source>
        <translation>保存为标准的 UTF-8 JSON</translation>
    </message>
    <message>
        <source>Save it with a standard dtype, or load it with the tool that wrote it.</source>
        <translation>请以标准数据类型保存，或用写入它的工具来加载。</translation>
    </message>
    <message>
        <source>Save the adapter again.</source>
        <translation>请重新保存适配器。</translation>
    </message>
    <message>
        <source>Save the checkpoint in fewer, larger shards.</source>
        <translation>请用更少、更大的分片保存检查点。</translation>
    </message>
    <message>
        <source>Save the model again with save_pretrained, which keeps the embedding.</source>
        <translation>请用 save_pretrained 重新保存模型，它会保留嵌入矩阵。</translation>
    </message>
    <message>
        <source>Save the model again. Under DeepSpeed or FSDP, gather the weights first.</source>
        <translation>请重新保存模型。使用 DeepSpeed 或 FSDP 时，请先聚合权重。</translation>
    </message>
    <message>
        <source>Save the tensors in more shards, or download the file again if it is damaged.</source>
        <translation>请把张量分成更多分片保存；如果文件已损坏，请重新下载。</translation>
    </message>
    <message>
        <source>Selector candidates</source>
        <translation>选择器候选数</translation>
    </message>
    <message>
        <source>Serve it with the code that trained it.</source>
        <translation>请用训练它的代码来部署。</translation>
    </message>
    <message>
        <source>Serve the pair with --dtype bfloat16.</source>
        <translation>请用 --dtype bfloat16 部署这两个模型。</translation>
    </message>
    <message>
        <source>Set by you.</source>
        <translation>由你设置。</translation>
    </message>
    <message>
        <source>Several known drafters fit: %1.</source>
        <translation>有多个已知草稿模型相符：%1。</translation>
    </message>
    <message>
        <source>Several types have these tensor names and shapes. This is the commonest.</source>
        <translation>有多种类型具有这些张量名和形状。这是其中最常见的一种。</translation>
    </message>
    <message>
        <source>Shapewright cannot work out the shape of %1, so the parameter count is an estimate.</source>
        <translation>Shapewright 无法推算 %1 的形状，因此参数量是估计值。</translation>
    </message>
    <message>
        <source>Shapewright cannot write weights to %1.</source>
        <translation>Shapewright 无法向 %1 写入权重。</translation>
    </message>
    <message>
        <source>Shapewright failed unexpectedly: %1.</source>
        <translation>Shapewright 意外出错：%1。</translation>
    </message>
    <message>
        <source>Shapewright has no launch command for this checkpoint (%1).</source>
        <translation>Shapewright 没有适用于此检查点（%1）的启动命令。</translation>
    </message>
    <message>
        <source>Shapewright writes no config for this checkpoint (%1).</source>
        <translation>Shapewright 不为此检查点（%1）生成配置。</translation>
    </message>
    <message>
        <source>Shards are missing (%1 of %2): %3.</source>
        <translation>缺少分片（%2 个中缺 %1 个）：%3。</translation>
    </message>
    <message>
        <source>Shifted labels</source>
        <translation>标签移位</translation>
    </message>
    <message>
        <source>Sliding and full layers have the same tensors. With the wrong kind, acceptance silently falls on long prompts.</source>
        <translation>滑动窗口层与全注意力层的张量相同。类型选错时，长提示词下的接受率会下降且不报错。</translation>
    </message>
    <message>
        <source>Sliding layers are then silently causal, and full ones are not.</source>
        <translation>这时滑动窗口层会静默地成为因果注意力，全注意力层则不会。</translation>
    </message>
    <message>
        <source>Sliding layers keep %1 tokens.</source>
        <translation>滑动窗口层保留 %1 个 token。</translation>
    </message>
    <message>
        <source>Sliding window</source>
        <translation>滑动窗口</translation>
    </message>
    <message>
        <source>SmolLM2</source>
        <translation>SmolLM2</translation>
    </message>
    <message>
        <source>SmolLM2-1.7B-Instruct</source>
        <translation>SmolLM2-1.7B-Instruct</translation>
    </message>
    <message>
        <source>SmolLM3</source>
        <translation>SmolLM3</translation>
    </message>
    <message>
        <source>Some engines start all the same, and generate nonsense.</source>
        <translation>有些引擎仍会照常启动，并生成乱码。</translation>
    </message>
    <message>
        <source>SpecForge&apos;s recipes use it, and SGLang accepts no other.</source>
        <translation>SpecForge 的训练配方使用该值，SGLang 也只接受该值。</translation>
    </message>
    <message>
        <source>Speech encoder</source>
        <translation>语音编码器</translation>
    </message>
    <message>
        <source>Speech recognition model (encoder-decoder)</source>
        <translation>语音识别模型（编码器-解码器）</translation>
    </message>
    <message>
        <source>Start token</source>
        <translation>起始 token</translation>
    </message>
    <message>
        <source>Taken from the template %1, which describes another drafter.</source>
        <translation>取自模板 %1，它描述的是另一个草稿模型。</translation>
    </message>
    <message>
        <source>Target&apos;s name</source>
        <translation>目标模型名称</translation>
    </message>
    <message>
        <source>Tensor-parallel sizes that the drafter allows: %1. The target has its own limits.</source>
        <translation>草稿模型允许的张量并行度：%1。目标模型另有自己的限制。</translation>
    </message>
    <message>
        <source>Tensors of the target, left out: %1.</source>
        <translation>已略去的目标模型张量：%1 个。</translation>
    </message>
    <message>
        <source>Tensors with wrong offsets: %1.</source>
        <translation>偏移量错误的张量：%1 个。</translation>
    </message>
    <message>
        <source>Tensors: %1 added, %2 removed, %3 changed, %4 the same.</source>
        <translation>张量：新增 %1 个，删除 %2 个，变化 %3 个，相同 %4 个。</translation>
    </message>
    <message>
        <source>Text encoder</source>
        <translation>文本编码器</translation>
    </message>
    <message>
        <source>The MLP projections have biases.</source>
        <translation>MLP 投影有偏置。</translation>
    </message>
    <message>
        <source>The Markov head has a gate.</source>
        <translation>Markov 头带有门控。</translation>
    </message>
    <message>
        <source>The Markov head has a recurrent projection.</source>
        <translation>Markov 头带有循环投影。</translation>
    </message>
    <message>
        <source>The Markov head has neither a gate nor a recurrent projection.</source>
        <translation>Markov 头既没有门控，也没有循环投影。</translation>
    </message>
    <message>
        <source>The SFTP server cannot replace %1 in one step, so it was left as it is.</source>
        <translation>SFTP 服务器无法一步完成对 %1 的替换，因此它保持原样。</translation>
    </message>
    <message>
        <source>The SHA-256 of %1 equals %2.</source>
        <translation>%1 的 SHA-256 与 %2 一致。</translation>
    </message>
    <message>
        <source>The SHA-256 of %1 equals the catalogue&apos;s for %2.</source>
        <translation>%1 的 SHA-256 与模型目录中 %2 的一致。</translation>
    </message>
    <message>
        <source>The SHA-256 of %1 is %2, but %3 says %4. Engines do not check it.</source>
        <translation>%1 的 SHA-256 是 %2，但 %3 是 %4。引擎不会校验它。</translation>
    </message>
    <message>
        <source>The adapter needs %1 layers, and %2 has %3.</source>
        <translation>适配器需要 %1 层，而 %2 有 %3 层。</translation>
    </message>
    <message>
        <source>The adapter needs hidden size %1, and %2 has %3.</source>
        <translation>适配器需要的隐藏维度是 %1，而 %2 的是 %3。</translation>
    </message>
    <message>
        <source>The attention projections have biases.</source>
        <translation>注意力投影有偏置。</translation>
    </message>
    <message>
        <source>The base is then silently 10000.</source>
        <translation>这时基数会静默地取 10000。</translation>
    </message>
    <message>
        <source>The catalogue %1 was skipped: this release reads &quot;version&quot;: %2.</source>
        <translation>已跳过模型目录 %1：此版本只读取 &quot;version&quot;: %2。</translation>
    </message>
    <message>
        <source>The confidence head takes more than the hidden state.</source>
        <translation>置信度头的输入不止隐藏状态。</translation>
    </message>
    <message>
        <source>The confidence head takes only the hidden state.</source>
        <translation>置信度头的输入只有隐藏状态。</translation>
    </message>
    <message>
        <source>The config has errors. Export the repaired one before you launch.</source>
        <translation>配置有错误。请先导出修复后的配置再启动。</translation>
    </message>
    <message>
        <source>The config.json in this folder seems to belong to another model there, and is not used.</source>
        <translation>此文件夹中的 config.json 似乎属于其中的另一个模型，因此未使用。</translation>
    </message>
    <message>
        <source>The connection to %1 failed.</source>
        <translation>连接 %1 失败。</translation>
    </message>
    <message>
        <source>The connection to %1 was lost.</source>
        <translation>与 %1 的连接已断开。</translation>
    </message>
    <message>
        <source>The download probably needed a sign-in or had the wrong address. Download it again.</source>
        <translation>下载可能需要登录，或者地址有误。请重新下载。</translation>
    </message>
    <message>
        <source>The drafter has a head and no token map, so its head should span the whole vocabulary.</source>
        <translation>草稿模型有输出头而没有 token 映射表，因此输出头应当覆盖整个词表。</translation>
    </message>
    <message>
        <source>The drafter has no head to tie.</source>
        <translation>草稿模型没有可绑定的输出头。</translation>
    </message>
    <message>
        <source>The drafter needs a target with hidden size %1, but %2 has %3. The engine fails with a shape error.</source>
        <translation>草稿模型需要隐藏维度为 %1 的目标模型，而 %2 的是 %3。引擎会因形状错误而失败。</translation>
    </message>
    <message>
        <source>The drafter stores a head of its own.</source>
        <translation>草稿模型存储了自己的输出头。</translation>
    </message>
    <message>
        <source>The drafter stores a head over the whole vocabulary.</source>
        <translation>草稿模型存储了覆盖整个词表的输出头。</translation>
    </message>
    <message>
        <source>The drafter&apos;s head has %1 rows for a vocabulary of %2, but there is no d2t to map between them. vLLM proposes the wrong tokens without a word.</source>
        <translation>草稿模型的输出头有 %1 行，词表大小为 %2，却没有 d2t 在两者之间映射。vLLM 会提出错误的 token 且不作提示。</translation>
    </message>
    <message>
        <source>The drafter&apos;s tensor names start with “%1”. vLLM finds none of them, and no config can change that.</source>
        <translation>草稿模型的张量名以“%1”开头。vLLM 一个也找不到，而且任何配置都无法改变这一点。</translation>
    </message>
    <message>
        <source>The drafter&apos;s tensors are for a vocabulary of %1, but %2 has %3. The engine fails, or proposes the wrong tokens.</source>
        <translation>草稿模型的张量对应的词表大小是 %1，而 %2 的是 %3。引擎会失败，或提出错误的 token。</translation>
    </message>
    <message>
        <source>The embedding has %1 rows for the tokenizer&apos;s %2 tokens. The %3 spare rows are padding, and vocab_size must count them.</source>
        <translation>嵌入矩阵有 %1 行，分词器有 %2 个 token。多出的 %3 行是填充，vocab_size 必须把它们计算在内。</translation>
    </message>
    <message>
        <source>The example is only a list of tensors, with no weights.</source>
        <translation>示例只是一份张量列表，没有权重。</translation>
    </message>
    <message>
        <source>The file itself changes when you export.</source>
        <translation>文件本身要到导出时才会更改。</translation>
    </message>
    <message>
        <source>The fixed state of linear attention is not counted.</source>
        <translation>未计入线性注意力的固定大小状态。</translation>
    </message>
    <message>
        <source>The folder of the weights holds other weights, which the engine would load too.</source>
        <translation>权重所在的文件夹中还有其他权重，引擎会把它们一并加载。</translation>
    </message>
    <message>
        <source>The head is stored, but the embedding is not. That happens when tied weights are saved under the head&apos;s name only, and engines then run with a random embedding.</source>
        <translation>存储了输出头，却没有存储嵌入矩阵。绑定的权重只以输出头的名称保存时就会这样，引擎随后会用随机的嵌入矩阵运行。</translation>
    </message>
    <message>
        <source>The head size need not be the hidden size divided by the heads.</source>
        <translation>头维度不一定等于隐藏维度除以头数。</translation>
    </message>
    <message>
        <source>The header of %1 is malformed: %2.</source>
        <translation>%1 的文件头格式有误：%2。</translation>
    </message>
    <message>
        <source>The host key of %1 is not among those that you trust.</source>
        <translation>%1 的主机密钥不在你信任的密钥之列。</translation>
    </message>
    <message>
        <source>The host key of %1 is not the one that you trusted. The server was reinstalled, or another machine is answering for it.</source>
        <translation>%1 的主机密钥不是你之前信任的那个。服务器重装过，或者有另一台机器在冒名应答。</translation>
    </message>
    <message>
        <source>The index %1 cannot be used: %2.</source>
        <translation>无法使用索引 %1：%2。</translation>
    </message>
    <message>
        <source>The last %1 layers use the cache of earlier ones.</source>
        <translation>最后 %1 层使用前面各层的缓存。</translation>
    </message>
    <message>
        <source>The last layers have an MLP of twice the width.</source>
        <translation>最后几层的 MLP 宽度加倍。</translation>
    </message>
    <message>
        <source>The layer has norms on queries and keys.</source>
        <translation>该层对 query 和 key 做归一化。</translation>
    </message>
    <message>
        <source>The layer is a Llama layer, whatever the target is.</source>
        <translation>无论目标模型是什么，该层都是 Llama 层。</translation>
    </message>
    <message>
        <source>The layers are numbered 0 to %1.</source>
        <translation>各层的编号为 0 至 %1。</translation>
    </message>
    <message>
        <source>The layers have experts beside their MLP.</source>
        <translation>各层在 MLP 之外还有专家。</translation>
    </message>
    <message>
        <source>The layers have no inputs of their own.</source>
        <translation>各层没有自己专用的输入。</translation>
    </message>
    <message>
        <source>The layers have q_norm and k_norm.</source>
        <translation>各层有 q_norm 和 k_norm。</translation>
    </message>
    <message>
        <source>The layers with a wider MLP are those that reuse keys.</source>
        <translation>MLP 较宽的层就是复用 key 的层。</translation>
    </message>
    <message>
        <source>The login to %1 does not finish.</source>
        <translation>登录 %1 迟迟未能完成。</translation>
    </message>
    <message>
        <source>The mask token %1 is the target&apos;s end token.</source>
        <translation>掩码 token %1 是目标模型的结束 token。</translation>
    </message>
    <message>
        <source>The mask token %1 is the target&apos;s padding token.</source>
        <translation>掩码 token %1 是目标模型的填充 token。</translation>
    </message>
    <message>
        <source>The mask token %1 lies outside the target&apos;s embedding, whose rows are 0 to %2.</source>
        <translation>掩码 token %1 超出了目标模型嵌入矩阵的范围（第 0 至 %2 行）。</translation>
    </message>
    <message>
        <source>The mask: %1</source>
        <translation>掩码：%1</translation>
    </message>
    <message>
        <source>The model is dense, so each token uses every layer in full.</source>
        <translation>这是稠密模型，因此每个 token 都会完整地用到每一层。</translation>
    </message>
    <message>
        <source>The names of the layers start with “%1”, where loaders expect “%2”. They find none of the weights, and no config can change that.</source>
        <translation>各层的名称以“%1”开头，而加载程序要找的是“%2”。它们一个权重也找不到，而且任何配置都无法改变这一点。</translation>
    </message>
    <message>
        <source>The offsets in %1 are wrong.</source>
        <translation>%1 中的偏移量有误。</translation>
    </message>
    <message>
        <source>The published value is %1.</source>
        <translation>已发布的值是 %1。</translation>
    </message>
    <message>
        <source>The queries come straight from q_proj, with no low-rank step.</source>
        <translation>query 直接由 q_proj 得出，没有低秩步骤。</translation>
    </message>
    <message>
        <source>The real file has %1 bytes and SHA-256 %2.</source>
        <translation>真正的文件有 %1 字节，SHA-256 为 %2。</translation>
    </message>
    <message>
        <source>The router does not show it. This is the value of Mixtral.</source>
        <translation>从路由权重中看不出该值。这是 Mixtral 的值。</translation>
    </message>
    <message>
        <source>The same holds for %1.</source>
        <translation>%1 也是如此。</translation>
    </message>
    <message>
        <source>The shape is the one that its writer recorded.</source>
        <translation>该形状是写入它的工具所记录的。</translation>
    </message>
    <message>
        <source>The shapes are compatible with %1. That does not show that the drafter was trained for it.</source>
        <translation>形状与 %1 兼容。这并不说明草稿模型是针对它训练的。</translation>
    </message>
    <message>
        <source>The shapes do not show it, and 16 does not fit.</source>
        <translation>从形状中看不出该值，而 16 与形状不符。</translation>
    </message>
    <message>
        <source>The shapes do not show it. Nearly every published vision tower of this family has 16.</source>
        <translation>从形状中看不出该值。该系列已发布的视觉塔几乎都是 16。</translation>
    </message>
    <message>
        <source>The shapes give only heads × head size, and cannot decide between the splits that fit.</source>
        <translation>形状只能给出“头数 × 头维度”，无法在几种都相符的拆分之间做出判断。</translation>
    </message>
    <message>
        <source>The shapes give only key heads × key size. In every published model the keys are as wide as the values.</source>
        <translation>形状只能给出“key 头数 × key 维度”。在所有已发布的模型中，key 与 value 的维度都相同。</translation>
    </message>
    <message>
        <source>The shapes give only key heads × key size.</source>
        <translation>形状只能给出“key 头数 × key 维度”。</translation>
    </message>
    <message>
        <source>The shards may come from two builds. Download the whole set again.</source>
        <translation>这些分片可能来自两个版本。请重新下载整套文件。</translation>
    </message>
    <message>
        <source>The size of %1 does not fit in 64 bits.</source>
        <translation>%1 的大小超出了 64 位整数的范围。</translation>
    </message>
    <message>
        <source>The speculators library does not know the name midlayer, and silently leaves that layer unloaded. vLLM loads it.</source>
        <translation>speculators 库不认识 midlayer 这个名称，会静默地不加载该层。vLLM 可以加载它。</translation>
    </message>
    <message>
        <source>The speculators library loads the embedding and the head from it, so it must be the target&apos;s Hub name or folder.</source>
        <translation>speculators 库从这里加载嵌入矩阵和输出头，因此它必须是目标模型的 Hub 名称或文件夹。</translation>
    </message>
    <message>
        <source>The target %1 has no config.json, and its weights (%2) are not those of a known language model.</source>
        <translation>目标模型 %1 没有 config.json，它的权重（%2）也不属于已知的语言模型。</translation>
    </message>
    <message>
        <source>The target %1 has no config.json.</source>
        <translation>目标模型 %1 没有 config.json。</translation>
    </message>
    <message>
        <source>The target %1 is neither a path nor a known model.</source>
        <translation>目标模型 %1 既不是路径，也不是已知模型。</translation>
    </message>
    <message>
        <source>The target is published with YaRN, and both drafters seen for such targets kept it.</source>
        <translation>目标模型发布时就带有 YaRN，见过的两个此类目标模型的草稿模型都沿用了它。</translation>
    </message>
    <message>
        <source>The target&apos;s cache comes on top.</source>
        <translation>目标模型的缓存另计。</translation>
    </message>
    <message>
        <source>The target&apos;s config has YaRN. That is often added for long prompts after a drafter is trained, so it is offered and not copied.</source>
        <translation>目标模型的配置带有 YaRN。这常常是在草稿模型训练之后为长提示词加上的，因此只作为备选，并未照搬。</translation>
    </message>
    <message>
        <source>The tensors do not show it. This is the value of %1.</source>
        <translation>从张量中看不出该值。这里借用的值来自 %1。</translation>
    </message>
    <message>
        <source>The tensors do not show what share of the experts a token uses.</source>
        <translation>从张量中看不出一个 token 会用到多大比例的专家。</translation>
    </message>
    <message>
        <source>The tensors show %1, and which modules are left unquantised.</source>
        <translation>张量表明了量化方案是 %1，以及哪些模块未量化。</translation>
    </message>
    <message>
        <source>The tokenizer and generation files beside the weights name it.</source>
        <translation>权重旁的分词器文件和生成配置文件指定了它。</translation>
    </message>
    <message>
        <source>The tokenizer files beside the weights name it.</source>
        <translation>权重旁的分词器文件指定了它。</translation>
    </message>
    <message>
        <source>The tokenizer has %1 tokens, but the embedding has only %2 rows. A text with one of the last %3, such as “%4”, fails with an index error.</source>
        <translation>分词器有 %1 个 token，而嵌入矩阵只有 %2 行。文本中只要含有最后 %3 个 token 之一（例如“%4”），就会因索引错误而失败。</translation>
    </message>
    <message>
        <source>The value is from %1.</source>
        <translation>该值来自 %1。</translation>
    </message>
    <message>
        <source>The values of %1 cannot be read, and were not compared.</source>
        <translation>%1 的数值无法读取，因此未作比较。</translation>
    </message>
    <message>
        <source>The values of %1 differ from those of %2, so the two are not tied.</source>
        <translation>%1 与 %2 的数值不同，因此两者没有绑定。</translation>
    </message>
    <message>
        <source>The vision projections store their clipping bounds.</source>
        <translation>视觉投影存储了各自的截断范围。</translation>
    </message>
    <message>
        <source>The vision tower has a pooling head.</source>
        <translation>视觉塔有池化头。</translation>
    </message>
    <message>
        <source>The vision tower has no pooling head.</source>
        <translation>视觉塔没有池化头。</translation>
    </message>
    <message>
        <source>The vision tower has no std_scale.</source>
        <translation>视觉塔没有 std_scale。</translation>
    </message>
    <message>
        <source>The vision tower has std_bias and std_scale.</source>
        <translation>视觉塔有 std_bias 和 std_scale。</translation>
    </message>
    <message>
        <source>The weights are hard-linked, and take no more space.</source>
        <translation>权重以硬链接方式放入，不占用额外空间。</translation>
    </message>
    <message>
        <source>The weights are quantised, and no engine loads them without a %1.</source>
        <translation>权重已量化，没有 %1 时任何引擎都无法加载。</translation>
    </message>
    <message>
        <source>The weights are reflinked, and take no more space.</source>
        <translation>权重以 reflink 方式放入，不占用额外空间。</translation>
    </message>
    <message>
        <source>The weights are stored as %1, for which Shapewright can write no config.</source>
        <translation>权重存储为 %1，Shapewright 无法为它生成配置。</translation>
    </message>
    <message>
        <source>The weights are stored as %1.</source>
        <translation>权重存储为 %1。</translation>
    </message>
    <message>
        <source>The weights have errors, and will not load as they are.</source>
        <translation>权重有错误，照现状无法加载。</translation>
    </message>
    <message>
        <source>The weights must be copied or compared on %1, and this account has no shell there.</source>
        <translation>权重必须在 %1 上复制或比较，而此账户在那里没有 shell。</translation>
    </message>
    <message>
        <source>The weights were already there.</source>
        <translation>权重已在该处。</translation>
    </message>
    <message>
        <source>The weights were copied.</source>
        <translation>已复制权重。</translation>
    </message>
    <message>
        <source>The wrong answer silently lowers acceptance. SGLang ignores it, and serves only drafters trained with false.</source>
        <translation>选错会降低接受率且不报错。SGLang 会忽略该项，只能正确运行以 false 训练的草稿模型。</translation>
    </message>
    <message>
        <source>The wrong answer silently shifts every proposal by one. SpecForge&apos;s recipes use true for Qwen3-8B and false for Qwen3.6-27B.</source>
        <translation>选错会使每个候选 token 都错开一位且不报错。SpecForge 的训练配方对 Qwen3-8B 使用 true，对 Qwen3.6-27B 使用 false。</translation>
    </message>
    <message>
        <source>There is no basis for a value.</source>
        <translation>没有任何取值依据。</translation>
    </message>
    <message>
        <source>There is no config.json, and no engine loads the weights without one.</source>
        <translation>没有 config.json，而缺少它时任何引擎都无法加载权重。</translation>
    </message>
    <message>
        <source>There is not enough memory for this checkpoint.</source>
        <translation>内存不足，无法处理此检查点。</translation>
    </message>
    <message>
        <source>There is only one expert.</source>
        <translation>只有一个专家。</translation>
    </message>
    <message>
        <source>These have its shapes: %1.</source>
        <translation>形状与它相同的有：%1。</translation>
    </message>
    <message>
        <source>These layers have a plain MLP and no experts.</source>
        <translation>这些层使用普通 MLP，没有专家。</translation>
    </message>
    <message>
        <source>These modules are stored quantised, but quantization_config excludes them: %1. Engines then fail, or read their codes as plain numbers.</source>
        <translation>以下模块以量化形式存储，却被 quantization_config 排除在外：%1。引擎会因此失败，或把它们的量化码当作普通数值读取。</translation>
    </message>
    <message>
        <source>These modules are stored unquantised, but quantization_config does not exclude them: %1. Engines build quantised layers for them, and then fail or run without their scales.</source>
        <translation>以下模块未经量化，quantization_config 却没有排除它们：%1。引擎会为它们构建量化层，随后失败，或在没有缩放因子的情况下运行。</translation>
    </message>
    <message>
        <source>These quantised weights have no scales: %1. Engines may not notice, and then compute nonsense.</source>
        <translation>以下量化权重没有缩放因子：%1。引擎可能不会察觉，从而算出无意义的结果。</translation>
    </message>
    <message>
        <source>These quantised weights lack the zero points or the global scale that the others have: %1. Engines may not notice, and then compute nonsense.</source>
        <translation>以下量化权重缺少其他权重都有的零点或全局缩放因子：%1。引擎可能不会察觉，从而算出无意义的结果。</translation>
    </message>
    <message>
        <source>These values are guesses: %1.</source>
        <translation>以下取值是猜测的：%1。</translation>
    </message>
    <message>
        <source>This %1 lacks tensors: %2.</source>
        <translation>这个 %1 缺少张量：%2。</translation>
    </message>
    <message>
        <source>This exceeds max_position_embeddings, which is %1.</source>
        <translation>这超过了 max_position_embeddings（%1）。</translation>
    </message>
    <message>
        <source>This has the name and the sizes of %1, but %2 layers where that has %3.</source>
        <translation>它的名称和尺寸与 %1 相同，但有 %2 层，而后者有 %3 层。</translation>
    </message>
    <message>
        <source>This is %1, byte for byte.</source>
        <translation>这就是 %1，逐字节相同。</translation>
    </message>
    <message>
        <source>This is not %1: %2.</source>
        <translation>这不是 %1：%2。</translation>
    </message>
    <message>
        <source>This may be a newer variant. Ask its authors for its config.</source>
        <translation>这可能是较新的变体。请向其作者索取配置。</translation>
    </message>
    <message>
        <source>This moves up to %1 over the network from %2.</source>
        <translation>此操作最多会通过网络从 %2 传输 %1。</translation>
    </message>
    <message>
        <source>This norm spans one head. The head size need not be the hidden size divided by the heads.</source>
        <translation>这个归一化层的长度是一个头。头维度不一定等于隐藏维度除以头数。</translation>
    </message>
    <message>
        <source>Tied embeddings</source>
        <translation>绑定嵌入权重</translation>
    </message>
    <message>
        <source>TinyLlama</source>
        <translation>TinyLlama</translation>
    </message>
    <message>
        <source>Together with its other sizes, that does not fit the tensors.</source>
        <translation>它与配置中的其他尺寸合在一起，与张量不符。</translation>
    </message>
    <message>
        <source>Token %1 is “%2”.</source>
        <translation>Token %1 是“%2”。</translation>
    </message>
    <message>
        <source>Too many levels of symbolic links</source>
        <translation>符号链接的层数过多</translation>
    </message>
    <message>
        <source>Too many open files</source>
        <translation>打开的文件过多</translation>
    </message>
    <message>
        <source>TorchSpec DFlash training checkpoint</source>
        <translation>TorchSpec DFlash 训练检查点</translation>
    </message>
    <message>
        <source>Try again once the host can be reached.</source>
        <translation>请在能连上主机后重试。</translation>
    </message>
    <message>
        <source>Types with the same tensors compute differently, so a wrong one loads and writes nonsense.</source>
        <translation>张量相同的类型，计算方式可能不同，因此类型错误时模型能加载，但会输出乱码。</translation>
    </message>
    <message>
        <source>UTF-%1 encoding</source>
        <translation>UTF-%1 编码</translation>
    </message>
    <message>
        <source>Unless it was trained so, its last layers are lost: get a complete copy.</source>
        <translation>除非它本就是这样训练的，否则最后几层已经丢失：请获取完整的副本。</translation>
    </message>
    <message>
        <source>Unless you changed the weights yourself, they are damaged or another revision: download them again.</source>
        <translation>除非你自己改动过权重，否则它们已损坏或属于另一个版本：请重新下载。</translation>
    </message>
    <message>
        <source>Unpack it first.</source>
        <translation>请先解压。</translation>
    </message>
    <message>
        <source>Unreadable checkpoint</source>
        <translation>无法读取的检查点</translation>
    </message>
    <message>
        <source>Unwrap the model in the code that trained it, and save it again.</source>
        <translation>请在训练代码中去掉模型的外层包装，然后重新保存。</translation>
    </message>
    <message>
        <source>Unwrap the model, and save it again.</source>
        <translation>请去掉模型的外层包装，然后重新保存。</translation>
    </message>
    <message>
        <source>Use its own target, %1.</source>
        <translation>请使用它自己的目标模型 %1。</translation>
    </message>
    <message>
        <source>Use the base model that adapter_config.json names.</source>
        <translation>请使用 adapter_config.json 中指定的基座模型。</translation>
    </message>
    <message>
        <source>Use the config that came with the weights.</source>
        <translation>请使用权重自带的配置。</translation>
    </message>
    <message>
        <source>Use the id that the drafter was trained with.</source>
        <translation>请使用训练草稿模型时所用的 ID。</translation>
    </message>
    <message>
        <source>Use the weights as they are.</source>
        <translation>直接使用这些权重即可。</translation>
    </message>
    <message>
        <source>Vision and prediction layers (%1 parameters) do not.</source>
        <translation>视觉层和预测层（%1 参数）不计在内。</translation>
    </message>
    <message>
        <source>Vision heads</source>
        <translation>视觉注意力头数</translation>
    </message>
    <message>
        <source>Vision transformer</source>
        <translation>视觉 Transformer</translation>
    </message>
    <message>
        <source>Vocabulary size</source>
        <translation>词表大小</translation>
    </message>
    <message>
        <source>Wait until nothing writes to it, then open it again.</source>
        <translation>请等到没有程序写入它时再重新打开。</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Which layers of the target it reads is not known.</source>
        <translation>不知道它读取目标模型的哪些层。</translation>
    </message>
    <message>
        <source>Whole rows of %1 are zero (%2 or more), as padding and pruning leave them.</source>
        <translation>%1 中有整行为零（至少 %2 行），填充和剪枝都会留下这样的行。</translation>
    </message>
    <message>
        <source>With 0, every layer slides.</source>
        <translation>为 0 时，每一层都使用滑动窗口。</translation>
    </message>
    <message>
        <source>With a step of 1, mlp_only_layers alone says which layers are dense. A larger step can describe the same layers.</source>
        <translation>步长为 1 时，哪些层是稠密层只由 mlp_only_layers 决定。更大的步长也可能描述同样的层。</translation>
    </message>
    <message>
        <source>With a wrong base the model loads, and its text decays as the prompt grows.</source>
        <translation>基数错误时模型能加载，但提示词越长，文本质量越差。</translation>
    </message>
    <message>
        <source>With a wrong base the server starts, and acceptance collapses on long prompts.</source>
        <translation>基数错误时服务能启动，但长提示词下的接受率会骤降。</translation>
    </message>
    <message>
        <source>With a wrong id, images are not found in the prompt.</source>
        <translation>ID 错误时，无法在提示词中找到图像。</translation>
    </message>
    <message>
        <source>With a wrong one, generation does not stop.</source>
        <translation>取值错误时，生成不会停止。</translation>
    </message>
    <message>
        <source>With a wrong value the model loads, and goes wrong on long prompts.</source>
        <translation>取值错误时模型能加载，但遇到长提示词会出错。</translation>
    </message>
    <message>
        <source>With a wrong value the model loads, and silently writes worse text.</source>
        <translation>取值错误时模型能加载，但文本质量会下降且不报错。</translation>
    </message>
    <message>
        <source>With a wrong window, acceptance silently falls once the prompt is longer than it.</source>
        <translation>窗口大小错误时，提示词长度一旦超过它，接受率就会下降且不报错。</translation>
    </message>
    <message>
        <source>With another type SGLang refuses the Domino tensors.</source>
        <translation>换成别的类型，SGLang 会拒绝 Domino 的张量。</translation>
    </message>
    <message>
        <source>With another type engines fail, or silently drop the head&apos;s tensors.</source>
        <translation>换成别的类型，引擎会失败，或静默丢弃这个头的张量。</translation>
    </message>
    <message>
        <source>With another value the head fails to load.</source>
        <translation>换成别的值，输出头会加载失败。</translation>
    </message>
    <message>
        <source>With another value the weights fail to load, or are silently split into the wrong heads.</source>
        <translation>换成别的值，权重会加载失败，或被静默地错误分头。</translation>
    </message>
    <message>
        <source>With another value the weights fail to load.</source>
        <translation>换成别的值，权重会加载失败。</translation>
    </message>
    <message>
        <source>With decoder_sparse_step %1, mlp_only_layers makes these layers dense: %2. The tensors show: %3.</source>
        <translation>当 decoder_sparse_step 为 %1 时，mlp_only_layers 会使这些层成为稠密层：%2。而张量表明的是：%3。</translation>
    </message>
    <message>
        <source>With the wrong kinds the weights fail to load, or long prompts silently go wrong.</source>
        <translation>类型错误时，权重会加载失败，或长提示词的结果出错且不报错。</translation>
    </message>
    <message>
        <source>Without it the audio tower is not loaded. Shapewright does not infer it: take it from the published config.</source>
        <translation>没有它时不会加载音频塔。Shapewright 不推断此项：请从已发布的配置中获取。</translation>
    </message>
    <message>
        <source>Without per-head norms the shapes give only heads × head size. This is the commonest size that fits.</source>
        <translation>没有逐头的归一化层时，形状只能给出“头数 × 头维度”。这是相符的维度中最常见的一个。</translation>
    </message>
    <message>
        <source>Without per-head norms the shapes give only heads × head size. This is the target&apos;s head size.</source>
        <translation>没有逐头的归一化层时，形状只能给出“头数 × 头维度”。这是目标模型的头维度。</translation>
    </message>
    <message>
        <source>Wrapper prefixes are ignored: %1 is compared with %2.</source>
        <translation>已忽略包装前缀：%1 与 %2 相比较。</translation>
    </message>
    <message>
        <source>Write %1 (%2)</source>
        <translation>写入 %1（%2）</translation>
    </message>
    <message>
        <source>Write %1 with window %2</source>
        <translation>写入 %1，窗口大小为 %2</translation>
    </message>
    <message>
        <source>Write %1</source>
        <translation>写入 %1</translation>
    </message>
    <message>
        <source>Write a drafter&apos;s config in its place</source>
        <translation>改写为草稿模型的配置</translation>
    </message>
    <message>
        <source>Write a remote path as [user@]host:/path or ssh://[user@]host[:port]/path. Start a local one with ./ if it has a colon.</source>
        <translation>远程路径请写成 [user@]host:/path 或 ssh://[user@]host[:port]/path。带冒号的本地路径请以 ./ 开头。</translation>
    </message>
    <message>
        <source>Write no scaling</source>
        <translation>不写入缩放</translation>
    </message>
    <message>
        <source>Write rope_scaling in both places</source>
        <translation>在两处都写入 rope_scaling</translation>
    </message>
    <message>
        <source>Write the base in both places</source>
        <translation>在两处都写入基数</translation>
    </message>
    <message>
        <source>Write the derived %1</source>
        <translation>写入推导出的 %1</translation>
    </message>
    <message>
        <source>Write the right type</source>
        <translation>写入正确的类型</translation>
    </message>
    <message>
        <source>Write true</source>
        <translation>写入 true</translation>
    </message>
    <message>
        <source>Wrote %1.</source>
        <translation>已写入 %1。</translation>
    </message>
    <message>
        <source>You said that this is that checkpoint.</source>
        <translation>你已指明这就是该检查点。</translation>
    </message>
    <message>
        <source>You set it.</source>
        <translation>这是你设置的值。</translation>
    </message>
    <message>
        <source>__metadata__ appears twice</source>
        <translation>__metadata__ 出现了两次</translation>
    </message>
    <message>
        <source>__metadata__ is not an object</source>
        <translation>__metadata__ 不是对象</translation>
    </message>
    <message>
        <source>a GGUF file</source>
        <translation>GGUF 文件</translation>
    </message>
    <message>
        <source>a JSON object</source>
        <translation>JSON 对象</translation>
    </message>
    <message>
        <source>a NumPy array</source>
        <translation>NumPy 数组</translation>
    </message>
    <message>
        <source>a Python pickle</source>
        <translation>Python pickle 文件</translation>
    </message>
    <message>
        <source>a ZIP archive, such as a PyTorch .bin or .pt file</source>
        <translation>ZIP 压缩包，例如 PyTorch 的 .bin 或 .pt 文件</translation>
    </message>
    <message>
        <source>a byte-order mark</source>
        <translation>字节顺序标记（BOM）</translation>
    </message>
    <message>
        <source>a compressed archive</source>
        <translation>压缩包</translation>
    </message>
    <message>
        <source>a list of layer types, such as sliding,sliding,full</source>
        <translation>层类型的列表，例如 sliding,sliding,full</translation>
    </message>
    <message>
        <source>a list of names</source>
        <translation>名称的列表</translation>
    </message>
    <message>
        <source>a list of whole numbers, such as 1,16,31</source>
        <translation>整数的列表，例如 1,16,31</translation>
    </message>
    <message>
        <source>a name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>a number above zero</source>
        <translation>大于零的数</translation>
    </message>
    <message>
        <source>a token id or a list of them</source>
        <translation>token ID 或其列表</translation>
    </message>
    <message>
        <source>a trailing comma</source>
        <translation>末尾多余的逗号</translation>
    </message>
    <message>
        <source>a vocabulary of %1</source>
        <translation>词表大小 %1</translation>
    </message>
    <message>
        <source>a web page</source>
        <translation>网页</translation>
    </message>
    <message>
        <source>a whole number</source>
        <translation>整数</translation>
    </message>
    <message>
        <source>adapter</source>
        <translation>适配器</translation>
    </message>
    <message>
        <source>added</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>an HDF5 file</source>
        <translation>HDF5 文件</translation>
    </message>
    <message>
        <source>any modules that the model has but does not store</source>
        <translation>模型具有但未存储的模块</translation>
    </message>
    <message>
        <source>attention</source>
        <translation>注意力</translation>
    </message>
    <message>
        <source>auto_map.AutoConfig names %1, which is not in the folder. Engines that trust remote code fail.</source>
        <translation>auto_map.AutoConfig 指向 %1，但文件夹中没有该文件。信任远程代码的引擎会失败。</translation>
    </message>
    <message>
        <source>bnb_4bit_compute_dtype, which is the library&apos;s default</source>
        <translation>bnb_4bit_compute_dtype（这里是库的默认值）</translation>
    </message>
    <message>
        <source>comments or a Markdown fence</source>
        <translation>注释或 Markdown 代码围栏</translation>
    </message>
    <message>
        <source>config</source>
        <translation>配置</translation>
    </message>
    <message>
        <source>convolution</source>
        <translation>卷积</translation>
    </message>
    <message>
        <source>desc_act, sym and checkpoint_format, where a wrong value gives nonsense and no error</source>
        <translation>desc_act、sym 和 checkpoint_format（取值错误会输出乱码且不报错）</translation>
    </message>
    <message>
        <source>draft vocabulary %1</source>
        <translation>草稿词表 %1</translation>
    </message>
    <message>
        <source>dtype</source>
        <translation>数据类型</translation>
    </message>
    <message>
        <source>edited</source>
        <translation>已编辑</translation>
    </message>
    <message>
        <source>embedding</source>
        <translation>嵌入</translation>
    </message>
    <message>
        <source>every size of GPT-2</source>
        <translation>各种尺寸的 GPT-2</translation>
    </message>
    <message>
        <source>expert width %1</source>
        <translation>专家宽度 %1</translation>
    </message>
    <message>
        <source>expert</source>
        <translation>专家</translation>
    </message>
    <message>
        <source>extra prediction, %1</source>
        <translation>额外的预测层，%1</translation>
    </message>
    <message>
        <source>full attention</source>
        <translation>全注意力</translation>
    </message>
    <message>
        <source>fusion</source>
        <translation>融合</translation>
    </message>
    <message>
        <source>gpt-oss language model</source>
        <translation>gpt-oss 语言模型</translation>
    </message>
    <message>
        <source>gpt-oss-20b</source>
        <translation>gpt-oss-20b</translation>
    </message>
    <message>
        <source>group %1</source>
        <translation>分组 %1</translation>
    </message>
    <message>
        <source>group_size, which GEMV&apos;s padding can hide</source>
        <translation>group_size（GEMV 的填充可能掩盖它）</translation>
    </message>
    <message>
        <source>guess</source>
        <translation>猜测</translation>
    </message>
    <message>
        <source>head size %1</source>
        <translation>头维度 %1</translation>
    </message>
    <message>
        <source>head</source>
        <translation>输出头</translation>
    </message>
    <message>
        <source>hidden %1</source>
        <translation>隐藏维度 %1</translation>
    </message>
    <message>
        <source>hidden size %1</source>
        <translation>隐藏维度 %1</translation>
    </message>
    <message>
        <source>input_activations, and the type of kv_cache_scheme</source>
        <translation>input_activations，以及 kv_cache_scheme 的类型</translation>
    </message>
    <message>
        <source>inputs of all layers %1</source>
        <translation>所有层的输入 %1</translation>
    </message>
    <message>
        <source>invisible characters between its values</source>
        <translation>夹在值之间的不可见字符</translation>
    </message>
    <message>
        <source>it has no weight_map from tensor names to file names</source>
        <translation>它没有从张量名到文件名的 weight_map</translation>
    </message>
    <message>
        <source>it is not a JSON object</source>
        <translation>它不是 JSON 对象</translation>
    </message>
    <message>
        <source>it is not valid UTF-8</source>
        <translation>它不是有效的 UTF-8</translation>
    </message>
    <message>
        <source>it is padded with NUL bytes, where only spaces are allowed</source>
        <translation>它用 NUL 字节填充，而这里只允许空格</translation>
    </message>
    <message>
        <source>it names “%1”, which is outside its folder</source>
        <translation>它指向所在文件夹之外的“%1”</translation>
    </message>
    <message>
        <source>it starts with a byte-order mark</source>
        <translation>它以字节顺序标记（BOM）开头</translation>
    </message>
    <message>
        <source>its %1 is %2, and here it is %3</source>
        <translation>它的 %1 是 %2，而这里是 %3</translation>
    </message>
    <message>
        <source>its heads do not fit these tensors</source>
        <translation>它的注意力头与这些张量不符</translation>
    </message>
    <message>
        <source>kernel %1</source>
        <translation>卷积核 %1</translation>
    </message>
    <message>
        <source>key size %1</source>
        <translation>key 维度 %1</translation>
    </message>
    <message>
        <source>key width %1</source>
        <translation>key 宽度 %1</translation>
    </message>
    <message>
        <source>kv_cache_scheme, which may be set without stored scales</source>
        <translation>kv_cache_scheme（没有存储缩放因子时也可能设置了它）</translation>
    </message>
    <message>
        <source>latent attention</source>
        <translation>潜在注意力</translation>
    </message>
    <message>
        <source>layer input %1</source>
        <translation>每层输入 %1</translation>
    </message>
    <message>
        <source>layer_types has %1 entries, but the model has %2 layers.</source>
        <translation>layer_types 有 %1 项，但模型有 %2 层。</translation>
    </message>
    <message>
        <source>linear attention</source>
        <translation>线性注意力</translation>
    </message>
    <message>
        <source>llama.cpp converts only the vanilla Markov head.</source>
        <translation>llama.cpp 只能转换 vanilla 类型的 Markov 头。</translation>
    </message>
    <message>
        <source>llama.cpp is not known to convert Domino.</source>
        <translation>尚不知道 llama.cpp 能否转换 Domino。</translation>
    </message>
    <message>
        <source>llm_int8_threshold</source>
        <translation>llm_int8_threshold</translation>
    </message>
    <message>
        <source>matched</source>
        <translation>匹配</translation>
    </message>
    <message>
        <source>nested more than %1 levels deep</source>
        <translation>嵌套深度超过 %1 层</translation>
    </message>
    <message>
        <source>no %1</source>
        <translation>没有 %1</translation>
    </message>
    <message>
        <source>no attention</source>
        <translation>无注意力</translation>
    </message>
    <message>
        <source>no group that targets it</source>
        <translation>没有针对它的配置组</translation>
    </message>
    <message>
        <source>norm</source>
        <translation>归一化</translation>
    </message>
    <message>
        <source>of a type that Shapewright does not know</source>
        <translation>Shapewright 不认识的文件类型</translation>
    </message>
    <message>
        <source>other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>parse error at line %1, column %2: %3</source>
        <translation>第 %1 行第 %2 列解析出错：%3</translation>
    </message>
    <message>
        <source>patch %1</source>
        <translation>图像块 %1</translation>
    </message>
    <message>
        <source>prefix_gru and embed_proj are Domino&apos;s projector.</source>
        <translation>prefix_gru 和 embed_proj 是 Domino 的投影器。</translation>
    </message>
    <message>
        <source>projection width %1</source>
        <translation>投影宽度 %1</translation>
    </message>
    <message>
        <source>proven</source>
        <translation>已证实</translation>
    </message>
    <message>
        <source>quant_method, since three writers store FP8 under these names</source>
        <translation>quant_method（有三种工具都以这些名称存储 FP8）</translation>
    </message>
    <message>
        <source>quantization_config is not a JSON object, and engines refuse it.</source>
        <translation>quantization_config 不是 JSON 对象，引擎会拒绝它。</translation>
    </message>
    <message>
        <source>quantization_config says that the weights are quantised (%1), but none is. Engines build quantised layers, and then fail or run without scales.</source>
        <translation>quantization_config 声称权重已量化（%1），但实际上都没有量化。引擎会构建量化层，随后失败，或在没有缩放因子的情况下运行。</translation>
    </message>
    <message>
        <source>query rank %1</source>
        <translation>query 秩 %1</translation>
    </message>
    <message>
        <source>query width %1</source>
        <translation>query 宽度 %1</translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation>秩 %1</translation>
    </message>
    <message>
        <source>removed</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>rope_scaling needs a rope_type, such as yarn.</source>
        <translation>rope_scaling 需要 rope_type，例如 yarn。</translation>
    </message>
    <message>
        <source>rope_theta is %1, and the target&apos;s is %2, which most drafters keep.</source>
        <translation>rope_theta 为 %1，而目标模型的是 %2，大多数草稿模型会沿用后者。</translation>
    </message>
    <message>
        <source>rotary size %1</source>
        <translation>旋转维度 %1</translation>
    </message>
    <message>
        <source>router</source>
        <translation>路由</translation>
    </message>
    <message>
        <source>same</source>
        <translation>相同</translation>
    </message>
    <message>
        <source>scalar</source>
        <translation>标量</translation>
    </message>
    <message>
        <source>scale_fmt, which some models set to ue8m0</source>
        <translation>scale_fmt（有些模型把它设为 ue8m0）</translation>
    </message>
    <message>
        <source>shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>shared expert width %1</source>
        <translation>共享专家宽度 %1</translation>
    </message>
    <message>
        <source>sliding attention</source>
        <translation>滑动窗口注意力</translation>
    </message>
    <message>
        <source>ssh says: “%1”</source>
        <translation>ssh 的输出：“%1”</translation>
    </message>
    <message>
        <source>symmetric false, which needs a stored weight_zero_point</source>
        <translation>symmetric 为 false，这需要存储 weight_zero_point</translation>
    </message>
    <message>
        <source>target hidden %1</source>
        <translation>目标隐藏维度 %1</translation>
    </message>
    <message>
        <source>target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>target_layer_ids %1 are the published ids plus one.</source>
        <translation>target_layer_ids %1 恰好是已发布的编号各加 1。</translation>
    </message>
    <message>
        <source>target_layer_ids %1 are the usual ids plus one.</source>
        <translation>target_layer_ids %1 恰好是常用的编号各加 1。</translation>
    </message>
    <message>
        <source>target_layer_ids must have this many entries.</source>
        <translation>target_layer_ids 必须有这么多项。</translation>
    </message>
    <message>
        <source>text that starts “%1”</source>
        <translation>以“%1”开头的文本</translation>
    </message>
    <message>
        <source>the catalogue has no such entry</source>
        <translation>模型目录中没有这一项</translation>
    </message>
    <message>
        <source>the entry %1 needs one dtype, a shape of whole numbers and two data_offsets</source>
        <translation>条目 %1 需要一个 dtype、由整数组成的 shape 和两个 data_offsets</translation>
    </message>
    <message>
        <source>the hash that you gave</source>
        <translation>你给出的哈希值</translation>
    </message>
    <message>
        <source>the metadata value %1 is not a string</source>
        <translation>元数据 %1 的值不是字符串</translation>
    </message>
    <message>
        <source>the name of its blob in the Hugging Face cache</source>
        <translation>它在 Hugging Face 缓存中的 blob 名称</translation>
    </message>
    <message>
        <source>the record of its download from Hugging Face</source>
        <translation>从 Hugging Face 下载它时的记录</translation>
    </message>
    <message>
        <source>the server&apos;s disk is full, read-only or failing</source>
        <translation>服务器的磁盘已满、只读或有故障</translation>
    </message>
    <message>
        <source>transformers converts the weights to it, and float16 can overflow.</source>
        <translation>transformers 会把权重转换为该类型，而 float16 可能溢出。</translation>
    </message>
    <message>
        <source>transformers drops unknown tensors with a warning, and vLLM refuses them.</source>
        <translation>transformers 会在警告后丢弃未知张量，vLLM 则会拒绝它们。</translation>
    </message>
    <message>
        <source>transformers then refuses the file.</source>
        <translation>这时 transformers 会拒绝该文件。</translation>
    </message>
    <message>
        <source>transformers&apos; defaults for Gemma 4</source>
        <translation>transformers 为 Gemma 4 设定的默认值</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true 或 false</translation>
    </message>
    <message>
        <source>unknown packing</source>
        <translation>未知的打包方式</translation>
    </message>
    <message>
        <source>unknown shape</source>
        <translation>未知形状</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>vLLM and SGLang do not notice, and run with random values in their place.</source>
        <translation>vLLM 和 SGLang 不会察觉，而是用随机值代替它们运行。</translation>
    </message>
    <message>
        <source>vLLM and SGLang then find no code for the model.</source>
        <translation>这时 vLLM 和 SGLang 找不到该模型的实现代码。</translation>
    </message>
    <message>
        <source>vLLM builds only the vanilla Markov head, and fails to load this one.</source>
        <translation>vLLM 只能构建 vanilla 类型的 Markov 头，无法加载这一种。</translation>
    </message>
    <message>
        <source>vLLM has no Domino, and fails to load its tensors.</source>
        <translation>vLLM 不支持 Domino，无法加载它的张量。</translation>
    </message>
    <message>
        <source>vLLM refuses unknown tensors; SGLang drops them without a word, and drafts badly.</source>
        <translation>vLLM 会拒绝未知张量；SGLang 则不加提示地丢弃它们，草稿质量因此很差。</translation>
    </message>
    <message>
        <source>vLLM then fails to start.</source>
        <translation>这时 vLLM 无法启动。</translation>
    </message>
    <message>
        <source>vLLM then fails, and SGLang silently drops the DFlash 2 tensors.</source>
        <translation>这时 vLLM 会失败，SGLang 则静默丢弃 DFlash 2 的张量。</translation>
    </message>
    <message>
        <source>vLLM then fails, and SGLang silently invents a token.</source>
        <translation>这时 vLLM 会失败，SGLang 则静默地自造一个 token。</translation>
    </message>
    <message>
        <source>value size %1</source>
        <translation>value 维度 %1</translation>
    </message>
    <message>
        <source>value width %1</source>
        <translation>value 宽度 %1</translation>
    </message>
    <message>
        <source>values</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>vision MLP width %1</source>
        <translation>视觉 MLP 宽度 %1</translation>
    </message>
    <message>
        <source>vision hidden %1</source>
        <translation>视觉隐藏维度 %1</translation>
    </message>
    <message>
        <source>vision</source>
        <translation>视觉</translation>
    </message>
    <message>
        <source>vocabulary %1</source>
        <translation>词表 %1</translation>
    </message>
    <message>
        <source>z-lab&apos;s own loader then fails.</source>
        <translation>这时 z-lab 自己的加载程序会失败。</translation>
    </message>
    <message>
        <source>z-lab&apos;s transformers classes cover only DFlash and DFlash 2.</source>
        <translation>z-lab 的 transformers 类只支持 DFlash 和 DFlash 2。</translation>
    </message>
    <message>
        <source>z-lab&apos;s transformers classes have no place for a drafter&apos;s own head.</source>
        <translation>z-lab 的 transformers 类不支持草稿模型自带输出头。</translation>
    </message>
    <message>
        <source>zero_point</source>
        <translation>zero_point</translation>
    </message>
    <message>
        <source>“%1” is not a SHA-256.</source>
        <translation>“%1”不是 SHA-256。</translation>
    </message>
    <message>
        <source>“%1” is not a host name.</source>
        <translation>“%1”不是主机名。</translation>
    </message>
    <message>
        <source>“%1” is not a port.</source>
        <translation>“%1”不是端口。</translation>
    </message>
    <message>
        <source>“%1” is not a user name.</source>
        <translation>“%1”不是用户名。</translation>
    </message>
    <message>
        <source>Check the head counts: with wrong ones the model loads and computes nonsense.</source>
        <translation>请检查注意力头数：头数有误时，模型仍能加载，但计算结果毫无意义。</translation>
    </message>
    <message>
        <source>Correct it in %1.</source>
        <translation>请在 %1 中更正。</translation>
    </message>
    <message>
        <source>Correct whichever is wrong.</source>
        <translation>请更正其中有误的一项。</translation>
    </message>
    <message>
        <source>It was a guess when %1 was exported.</source>
        <translation>导出 %1 时，它还只是猜测。</translation>
    </message>
    <message>
        <source>Its family has no field %1.</source>
        <translation>其所属系列没有字段 %1。</translation>
    </message>
    <message>
        <source>No catalogue has the target %1.</source>
        <translation>所有模型目录中都没有目标模型 %1。</translation>
    </message>
    <message>
        <source>Part of your catalogue&apos;s entry %1 is of no use.</source>
        <translation>你的模型目录中，条目 %1 有部分内容不起作用。</translation>
    </message>
    <message>
        <source>Resize the base model&apos;s embedding before loading the adapter, or check the base model.</source>
        <translation>请在加载适配器之前调整基座模型嵌入矩阵的大小，或检查基座模型是否正确。</translation>
    </message>
    <message>
        <source>Some tensors are missing or cannot be read, so every figure may be too low.</source>
        <translation>部分张量缺失或无法读取，因此各项数字都可能偏低。</translation>
    </message>
    <message>
        <source>That does not fit the tensors.</source>
        <translation>这与张量不符。</translation>
    </message>
    <message>
        <source>The adapter needs a vocabulary of %1, and %2 has %3.</source>
        <translation>该适配器需要大小为 %1 的词表，而 %2 的词表大小为 %3。</translation>
    </message>
    <message>
        <source>The file has its SHA-256.</source>
        <translation>该文件的 SHA-256 与之一致。</translation>
    </message>
    <message>
        <source>There is no family “%1”.</source>
        <translation>不存在名为“%1”的系列。</translation>
    </message>
    <message>
        <source>This is in the Hugging Face cache: every program that loads the model by name will get the new config.</source>
        <translation>该位置在 Hugging Face 缓存中：所有按名称加载该模型的程序都会用到新配置。</translation>
    </message>
    <message>
        <source>architectures names %1, but the class of the model_type %2 is %3. vLLM and SGLang choose their code by the class, and transformers by the type.</source>
        <translation>architectures 指定的是 %1，但 model_type %2 对应的类是 %3。vLLM 和 SGLang 按类选择代码，transformers 则按类型选择。</translation>
    </message>
    <message>
        <source>%1 is not UTF-8 text, and has no byte-order mark that says what it is.</source>
        <translation>%1 不是 UTF-8 文本，也没有标明其编码的字节顺序标记。</translation>
    </message>
    <message>
        <source>%1 is not in the encoding that its byte-order mark names.</source>
        <translation>%1 的实际编码与其字节顺序标记所标明的不符。</translation>
    </message>
    <message>
        <source>An export writes %1.</source>
        <translation>导出时会写入 %1。</translation>
    </message>
    <message>
        <source>Choose another engine, or correct the guess.</source>
        <translation>请选择其他引擎，或更正这个猜测。</translation>
    </message>
    <message>
        <source>Choose another name, or replace it.</source>
        <translation>请选择其他名称，或替换它。</translation>
    </message>
    <message>
        <source>Correct it.</source>
        <translation>请更正它。</translation>
    </message>
    <message>
        <source>Download the index again, or rebuild it from the shards.</source>
        <translation>请重新下载索引，或根据分片重建索引。</translation>
    </message>
    <message>
        <source>Download the shards and the index again. If the tensors were removed on purpose, rebuild the index.</source>
        <translation>请重新下载分片和索引。如果这些张量是有意删除的，请重建索引。</translation>
    </message>
    <message>
        <source>Downloading again will not help. Rebuild the index.</source>
        <translation>重新下载无济于事。请重建索引。</translation>
    </message>
    <message>
        <source>Give it a value.</source>
        <translation>请为它指定一个值。</translation>
    </message>
    <message>
        <source>Give this checkpoint a folder of its own.</source>
        <translation>请为此检查点单独建一个文件夹。</translation>
    </message>
    <message>
        <source>If so, lower each by one.</source>
        <translation>如果是这样，请将每个编号减一。</translation>
    </message>
    <message>
        <source>Name the target, or give a value.</source>
        <translation>请指定目标模型，或给出一个值。</translation>
    </message>
    <message>
        <source>No known drafter has these shapes, so do not name one.</source>
        <translation>没有已知的草稿模型具有这些形状，因此请不要指定。</translation>
    </message>
    <message>
        <source>Quantise the drafter again without fc, or serve it with %1.</source>
        <translation>请排除 fc 后重新量化草稿模型，或用 %1 部署。</translation>
    </message>
    <message>
        <source>Read from the config, with the exclusion list that the tensors call for.</source>
        <translation>读取自配置，排除列表已按张量更正。</translation>
    </message>
    <message>
        <source>Rebuild the index.</source>
        <translation>请重建索引。</translation>
    </message>
    <message>
        <source>Remove the edit, or set the right value.</source>
        <translation>请撤销此编辑，或设为正确的值。</translation>
    </message>
    <message>
        <source>SGLang</source>
        <translation>SGLang</translation>
    </message>
    <message>
        <source>Save a copy without the prefix “%1”.</source>
        <translation>请保存一份去掉前缀“%1”的副本。</translation>
    </message>
    <message>
        <source>Save a copy without the prefix.</source>
        <translation>请保存一份去掉前缀的副本。</translation>
    </message>
    <message>
        <source>Save it as UTF-8.</source>
        <translation>请将其另存为 UTF-8。</translation>
    </message>
    <message>
        <source>Start from weights that are not quantised.</source>
        <translation>请改用未量化的权重。</translation>
    </message>
    <message>
        <source>That rests on a guess of %1.</source>
        <translation>这一结论基于对 %1 的猜测。</translation>
    </message>
    <message>
        <source>The tensors do not show it, and no other source gives a value.</source>
        <translation>张量无法体现它，也没有其他来源给出它的值。</translation>
    </message>
    <message>
        <source>The weights are stored as %1, so engines fail, or read the codes as plain numbers.</source>
        <translation>权重以 %1 存储，因此引擎会失败，或把量化码当作普通数值读取。</translation>
    </message>
    <message>
        <source>fc is stored as %1, but %2 builds it unquantised.</source>
        <translation>fc 以 %1 存储，但 %2 按未量化的方式构建它。</translation>
    </message>
    <message>
        <source>llama.cpp</source>
        <translation>llama.cpp</translation>
    </message>
    <message>
        <source>safetensors cannot hold %1, which is stored as %2.</source>
        <translation>safetensors 无法保存 %1，因为它以 %2 存储。</translation>
    </message>
    <message>
        <source>transformers</source>
        <translation>transformers</translation>
    </message>
    <message>
        <source>vLLM</source>
        <translation>vLLM</translation>
    </message>
    <message>
        <source>%1 Its contents would be lost, so it is not replaced.</source>
        <translation>%1 替换会丢失其内容，因此未替换。</translation>
    </message>
    <message>
        <source>%1 has a key without quotes.</source>
        <translation>%1 中有未加引号的键。</translation>
    </message>
    <message>
        <source>Only the list of tensors is here, without the weights.</source>
        <translation>这里只有张量列表，没有权重。</translation>
    </message>
    <message>
        <source>Or move it away.</source>
        <translation>也可以将它移走。</translation>
    </message>
    <message>
        <source>%1 (%2) is not a base model of %3 (%4).</source>
        <translation>%1（%2）不是 %3（%4）的基座模型。</translation>
    </message>
    <message>
        <source>%1 (unknown variant)</source>
        <translation>%1（未知变体）</translation>
    </message>
    <message>
        <source>%1 already has a prediction layer.</source>
        <translation>%1 已经有预测层。</translation>
    </message>
    <message>
        <source>%1 has changed since it was read for this export, so it is not replaced.</source>
        <translation>%1 在为本次导出读取之后已被改动，因此不会被替换。</translation>
    </message>
    <message>
        <source>%1 has keys that few drafters are trained with: %2. If they were copied from a target&apos;s config, engines silently draft badly.</source>
        <translation>%1 含有草稿模型训练时很少使用的键：%2。如果它们是从目标模型的配置中复制来的，引擎生成的草稿质量会很差且不报错。</translation>
    </message>
    <message>
        <source>%1 has no class %2.</source>
        <translation>%1 没有 %2 类。</translation>
    </message>
    <message>
        <source>%1 has no prediction layer.</source>
        <translation>%1 没有预测层。</translation>
    </message>
    <message>
        <source>%1 holds other weights, and engines would take this config for theirs.</source>
        <translation>%1 中有其他权重，引擎会把此配置当成它们的配置。</translation>
    </message>
    <message>
        <source>%1 holds the model and the %2 tensors of the prediction layer of %3. That layer was trained for the base model, so it may accept fewer drafts here.</source>
        <translation>%1 含有该模型，以及 %3 的预测层的 %2 个张量。该层是针对基座模型训练的，因此在这里被接受的草稿可能较少。</translation>
    </message>
    <message>
        <source>%1 is %2, but the weights have no prediction layer: fine-tuning and quantising often drop it. The model loads, but speculative decoding with it fails or accepts nothing.</source>
        <translation>%1 为 %2，但权重中没有预测层：微调和量化常会丢掉它。模型可以加载，但用它做投机解码会失败，或没有任何草稿被接受。</translation>
    </message>
    <message>
        <source>%1 is a link to %2, which leads to no file.</source>
        <translation>%1 是指向 %2 的链接，但那里没有文件。</translation>
    </message>
    <message>
        <source>%1 is not a model&apos;s config, so it is not replaced.</source>
        <translation>%1 不是模型的配置，因此不会被替换。</translation>
    </message>
    <message>
        <source>%1 is quantised, but %2 is not. vLLM and SGLang fuse the two into one layer of one precision, so no config serves it there.</source>
        <translation>%1 已量化，而 %2 没有。vLLM 和 SGLang 会把两者融合成精度统一的一层，因此任何配置都无法让它在这两个引擎上运行。</translation>
    </message>
    <message>
        <source>%1 leaves it out, so engines take this default.</source>
        <translation>%1 省略了它，因此引擎采用此默认值。</translation>
    </message>
    <message>
        <source>%1 leaves it out. Engines load it all the same, so it may be meant that way.</source>
        <translation>%1 省略了它。引擎仍能加载，因此这可能是有意为之。</translation>
    </message>
    <message>
        <source>%1 leaves it out.</source>
        <translation>%1 省略了它。</translation>
    </message>
    <message>
        <source>%1 leaves out %2, so engines take %3. Published models like this one have %4.</source>
        <translation>%1 省略了 %2，因此引擎采用 %3。已发布的同类模型使用 %4。</translation>
    </message>
    <message>
        <source>%1 names the class %2, which cannot load these tensors (%3). Engines fail, or run with random weights.</source>
        <translation>%1 指定的类是 %2，它无法加载这些张量（%3）。引擎会失败，或以随机权重运行。</translation>
    </message>
    <message>
        <source>%1 refuses GPTQ with desc_act and groups.</source>
        <translation>%1 会拒绝同时使用 desc_act 和分组的 GPTQ。</translation>
    </message>
    <message>
        <source>5 of 7 published DFlash 2 drafters use it.</source>
        <translation>已发布的 7 个 DFlash 2 草稿模型中有 5 个使用该值。</translation>
    </message>
    <message>
        <source>Add %1 to eos_token_id in %2.</source>
        <translation>请把 %1 添加到 %2 的 eos_token_id 中。</translation>
    </message>
    <message>
        <source>Add %1</source>
        <translation>添加 %1</translation>
    </message>
    <message>
        <source>An export removes them only if the target has the same values. Otherwise ask whoever trained the drafter.</source>
        <translation>只有目标模型具有相同的值时，导出才会移除它们。否则请询问草稿模型的训练者。</translation>
    </message>
    <message>
        <source>Ask whoever trained the model, and set each value. The first is the most harmful if wrong.</source>
        <translation>请询问模型的训练者，并逐一设置这些值。第一个值出错时危害最大。</translation>
    </message>
    <message>
        <source>Broken</source>
        <translation>有错误</translation>
    </message>
    <message>
        <source>But the name “%1” suggests a training run of your own.</source>
        <translation>但名称“%1”表明它可能是你自己训练的。</translation>
    </message>
    <message>
        <source>Choose another engine, or quantise it again without desc_act.</source>
        <translation>请选择其他引擎，或不使用 desc_act 重新量化。</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类</translation>
    </message>
    <message>
        <source>Copy the layer from the base model, or set the count to 0.</source>
        <translation>请从基座模型复制该层，或把层数设为 0。</translation>
    </message>
    <message>
        <source>DSpine drafter</source>
        <translation>DSpine 草稿模型</translation>
    </message>
    <message>
        <source>Download the model again to get the current weights.</source>
        <translation>请重新下载模型，以获取当前的权重。</translation>
    </message>
    <message>
        <source>EAGLE-3 drafter with latent attention</source>
        <translation>使用潜在注意力的 EAGLE-3 草稿模型</translation>
    </message>
    <message>
        <source>Engines add each entry to its position, so the drafter proposes the wrong tokens.</source>
        <translation>引擎会把每一项与其位置相加，因此草稿模型会提出错误的 token。</translation>
    </message>
    <message>
        <source>Engines refuse an activation that they do not have for drafters.</source>
        <translation>引擎会拒绝其草稿模型实现中没有的激活函数。</translation>
    </message>
    <message>
        <source>Engines run them with an unset scale, so some prompts give NaN.</source>
        <translation>引擎会用未设置的缩放因子运行它们，因此某些提示词会产生 NaN。</translation>
    </message>
    <message>
        <source>Engines then take the drafter&apos;s own hidden size, and fail to load fc.</source>
        <translation>这时引擎会采用草稿模型自身的隐藏维度，导致 fc 加载失败。</translation>
    </message>
    <message>
        <source>Engines will fail on it, or run it wrongly. The errors say why.</source>
        <translation>引擎会失败，或错误地运行它。原因见各项错误。</translation>
    </message>
    <message>
        <source>Every value that matters is known. Export the config.</source>
        <translation>所有重要的值均已知。请导出配置。</translation>
    </message>
    <message>
        <source>Every value that matters is known.</source>
        <translation>所有重要的值均已知。</translation>
    </message>
    <message>
        <source>Export again, to see the new differences.</source>
        <translation>请重新导出，以查看新的差异。</translation>
    </message>
    <message>
        <source>Get a complete copy of the weights. If it was trained on the target&apos;s last layer alone, set use_aux_hidden_state to false.</source>
        <translation>请获取权重的完整副本。如果它只用目标模型的最后一层训练，请把 use_aux_hidden_state 设为 false。</translation>
    </message>
    <message>
        <source>Give or confirm these values: %1.</source>
        <translation>请给出或确认以下值：%1。</translation>
    </message>
    <message>
        <source>If it is below the target&apos;s, SGLang starts only with a variable that the launch command sets.</source>
        <translation>如果它小于目标模型的值，SGLang 只有在设置了某个变量后才能启动，启动命令会设置该变量。</translation>
    </message>
    <message>
        <source>If it is false, engines skip fc and give the drafter only the target&apos;s last layer.</source>
        <translation>若为 false，引擎会跳过 fc，只把目标模型的最后一层交给草稿模型。</translation>
    </message>
    <message>
        <source>If it is true, SGLang scores tokens with the embedding, and not with the drafter&apos;s head or the target&apos;s.</source>
        <translation>若为 true，SGLang 会用嵌入矩阵为 token 打分，而不用草稿模型或目标模型的输出头。</translation>
    </message>
    <message>
        <source>If you know that an engine&apos;s class loads it as it is, set architectures.</source>
        <translation>如果你确知某个引擎的类能原样加载它，请设置 architectures。</translation>
    </message>
    <message>
        <source>If you mean it, set the value yourself and export. Otherwise use the published one.</source>
        <translation>如果这是有意的，请自行设置该值并导出。否则请使用已发布的值。</translation>
    </message>
    <message>
        <source>It decides whether the next draft step gets the hidden state before or after the last norm. The wrong answer silently spoils every draft after the first.</source>
        <translation>它决定下一步草稿得到的是最后一个归一化层之前还是之后的隐藏状态。选错会破坏第一个之后的所有草稿且不报错。</translation>
    </message>
    <message>
        <source>It has no %1.</source>
        <translation>它没有 %1。</translation>
    </message>
    <message>
        <source>It has other shapes for %1.</source>
        <translation>它的 %1 形状不同。</translation>
    </message>
    <message>
        <source>It has these shapes, and the name “%1” resembles its name.</source>
        <translation>它具有这些形状，且名称“%1”与它的名称相似。</translation>
    </message>
    <message>
        <source>It is the usual class for DFlash 2&apos;s convolutions and candidate selector.</source>
        <translation>这是 DFlash 2 的卷积和候选选择器通常使用的类。</translation>
    </message>
    <message>
        <source>It is the usual class for DFlash&apos;s tensors.</source>
        <translation>这是 DFlash 的张量通常使用的类。</translation>
    </message>
    <message>
        <source>It is the usual class for EAGLE-3 with Qwen3&apos;s norms.</source>
        <translation>这是带 Qwen3 归一化层的 EAGLE-3 通常使用的类。</translation>
    </message>
    <message>
        <source>It is the usual class for EAGLE-3&apos;s tensors.</source>
        <translation>这是 EAGLE-3 的张量通常使用的类。</translation>
    </message>
    <message>
        <source>It is the usual class for a Markov head on DFlash layers.</source>
        <translation>这是 DFlash 层加 Markov 头通常使用的类。</translation>
    </message>
    <message>
        <source>It needs the config that it was trained with, which names DSpineDraftModel.</source>
        <translation>它需要训练时所用的配置，其中指定了 DSpineDraftModel。</translation>
    </message>
    <message>
        <source>It needs the config that it was trained with, which names Eagle3DeepseekV2ForCausalLM and has the sizes of its attention.</source>
        <translation>它需要训练时所用的配置，其中指定了 Eagle3DeepseekV2ForCausalLM，并含有其注意力的各项尺寸。</translation>
    </message>
    <message>
        <source>It needs the config that it was trained with, which names LiLiCorrDraftModel.</source>
        <translation>它需要训练时所用的配置，其中指定了 LiLiCorrDraftModel。</translation>
    </message>
    <message>
        <source>It needs the config that it was trained with, which names Qwen3XPressModel. A plain DFlash config would not load its refiner.</source>
        <translation>它需要训练时所用的配置，其中指定了 Qwen3XPressModel。普通的 DFlash 配置不会加载它的精修模块。</translation>
    </message>
    <message>
        <source>JetSpec for Qwen3-8B</source>
        <translation>用于 Qwen3-8B 的 JetSpec</translation>
    </message>
    <message>
        <source>LiLiCorr drafter</source>
        <translation>LiLiCorr 草稿模型</translation>
    </message>
    <message>
        <source>Load it with PEFT, call merge_and_unload, and save the result. Renaming the tensors does not help.</source>
        <translation>请用 PEFT 加载它，调用 merge_and_unload，然后保存结果。重命名张量无济于事。</translation>
    </message>
    <message>
        <source>Name the model that this one was made from, with its prediction layer.</source>
        <translation>请指定此模型所基于的那个带有预测层的模型。</translation>
    </message>
    <message>
        <source>Name the target, which settles it.</source>
        <translation>请指定目标模型，这样即可确定。</translation>
    </message>
    <message>
        <source>Nearly every EAGLE-3 takes several layers through fc.</source>
        <translation>几乎所有 EAGLE-3 都通过 fc 接收多个层。</translation>
    </message>
    <message>
        <source>Nearly every published drafter uses it, whatever its target does.</source>
        <translation>几乎所有已发布的草稿模型都使用该值，无论其目标模型如何。</translation>
    </message>
    <message>
        <source>Needs input</source>
        <translation>需要填写</translation>
    </message>
    <message>
        <source>Neither vLLM nor SGLang has a class %1.</source>
        <translation>vLLM 和 SGLang 都没有 %1 类。</translation>
    </message>
    <message>
        <source>No config can repair this. Calibrate again, with data that reaches every module.</source>
        <translation>任何配置都无法修复此问题。请用能覆盖每个模块的数据重新校准。</translation>
    </message>
    <message>
        <source>Nothing here can be compared with %1.</source>
        <translation>这里没有可与 %1 比较的内容。</translation>
    </message>
    <message>
        <source>Of the types that Shapewright knows, only this one has these tensor names. Another may share them.</source>
        <translation>在 Shapewright 已知的类型中，只有这一种具有这些张量名。其他类型也可能使用相同的名称。</translation>
    </message>
    <message>
        <source>Other experts of those layers lack it too.</source>
        <translation>这些层的其他专家也缺少它。</translation>
    </message>
    <message>
        <source>Other such layers: %1.</source>
        <translation>其他同类的层：%1。</translation>
    </message>
    <message>
        <source>Quantise it again with actorder “weight”, or serve it with older releases.</source>
        <translation>请用 actorder “weight”重新量化，或用较旧的版本部署。</translation>
    </message>
    <message>
        <source>Quantise it again, and exclude all of a fused layer or none of it. transformers loads it as it is.</source>
        <translation>请重新量化，对融合层要么整体排除，要么完全不排除。transformers 可以原样加载它。</translation>
    </message>
    <message>
        <source>Read from the config, with the likeliest %1 added.</source>
        <translation>读取自配置，并补上了最可能的 %1。</translation>
    </message>
    <message>
        <source>Ready</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>SGLang has one window for all layers of an EAGLE-3.</source>
        <translation>SGLang 对 EAGLE-3 的所有层只使用同一个窗口。</translation>
    </message>
    <message>
        <source>SGLang ignores input_embedding_scale, and takes a scale from the target&apos;s class, which is 1 for most targets.</source>
        <translation>SGLang 会忽略 input_embedding_scale，改从目标模型的类中获取缩放系数，而大多数目标模型的该系数为 1。</translation>
    </message>
    <message>
        <source>SGLang ignores no_rope_layers, and silently applies RoPE in every layer.</source>
        <translation>SGLang 会忽略 no_rope_layers，静默地在每一层都应用 RoPE。</translation>
    </message>
    <message>
        <source>SGLang normalises the input of each later layer with a hidden_norm, which this drafter does not have.</source>
        <translation>SGLang 用 hidden_norm 对后续每一层的输入做归一化，而这个草稿模型没有它。</translation>
    </message>
    <message>
        <source>SGLang&apos;s EAGLE-3 layer has no biases on queries, keys and values, and silently drops them.</source>
        <translation>SGLang 的 EAGLE-3 层在 query、key 和 value 上没有偏置，会静默丢弃这些偏置。</translation>
    </message>
    <message>
        <source>Save a copy without the wrappers.</source>
        <translation>请保存一份去掉包装名的副本。</translation>
    </message>
    <message>
        <source>Save d2t as offsets: each kept token&apos;s id minus its position. Some trainers save the ids themselves.</source>
        <translation>请把 d2t 保存为偏移量：每个保留 token 的 ID 减去其位置。有些训练程序保存的是 ID 本身。</translation>
    </message>
    <message>
        <source>Say which one this is, if any.</source>
        <translation>如果这是其中之一，请指明是哪一个。</translation>
    </message>
    <message>
        <source>Serve it on the model&apos;s text-only class, or train it on the multimodal one.</source>
        <translation>请用该模型的纯文本类来部署，或在多模态类上训练它。</translation>
    </message>
    <message>
        <source>Serve it with vLLM, unless the target scales its embedding by the same number.</source>
        <translation>请用 vLLM 部署，除非目标模型以相同的系数缩放其嵌入。</translation>
    </message>
    <message>
        <source>Set is_causal to true.</source>
        <translation>请把 is_causal 设为 true。</translation>
    </message>
    <message>
        <source>Set it to false.</source>
        <translation>请把它设为 false。</translation>
    </message>
    <message>
        <source>Set the value that the model was trained with.</source>
        <translation>请设为训练模型时所用的值。</translation>
    </message>
    <message>
        <source>Set the value yourself, or leave the existing config out.</source>
        <translation>请自行设置该值，或不使用现有配置。</translation>
    </message>
    <message>
        <source>Shapewright checks only its sizes and its target, and keeps its config&apos;s class and keys.</source>
        <translation>Shapewright 只检查它的尺寸和目标模型，并保留其配置中的类和键。</translation>
    </message>
    <message>
        <source>Shapewright does not audit this kind of model, so it checked little more than its files.</source>
        <translation>Shapewright 不审查此类模型，因此基本上只检查了它的文件。</translation>
    </message>
    <message>
        <source>Shapewright does not know this variant, so it checked only its files, sizes and target.</source>
        <translation>Shapewright 不认识此变体，因此只检查了它的文件、尺寸和目标模型。</translation>
    </message>
    <message>
        <source>Shapewright does not know which class and keys this variant needs, so it writes no new config for it.</source>
        <translation>Shapewright 不知道此变体需要哪个类和哪些键，因此不为它生成新配置。</translation>
    </message>
    <message>
        <source>Shapewright has no %1 command for this variant of a drafter.</source>
        <translation>Shapewright 没有适用于此草稿模型变体的 %1 命令。</translation>
    </message>
    <message>
        <source>Tensors with a wrapper inside their names: %1. For example, loaders expect %2 to be named %3. They leave those weights random, and no config can change that.</source>
        <translation>名称中夹有包装名的张量：%1。例如，加载程序预期 %2 的名称是 %3。它们会让这些权重保持随机值，任何配置都无法改变这一点。</translation>
    </message>
    <message>
        <source>The adapter is for %1, but in %2 that module is %3. No name matches, so vLLM silently serves the base model without the adapter.</source>
        <translation>适配器作用于 %1，但在 %2 中该模块是 %3。没有任何名称相符，因此 vLLM 会静默地运行不带适配器的基座模型。</translation>
    </message>
    <message>
        <source>The base model&apos;s prediction layer does not fit this model.</source>
        <translation>基座模型的预测层与此模型不符。</translation>
    </message>
    <message>
        <source>The bundle also takes %1.</source>
        <translation>部署包还会包含 %1。</translation>
    </message>
    <message>
        <source>The config has dflash_config.causal_head, which JetSpec&apos;s code reads. vLLM and SGLang do not, and run this causal drafter without causal attention.</source>
        <translation>配置中有 dflash_config.causal_head，JetSpec 的代码会读取它。vLLM 和 SGLang 不会读取，因而会在不使用因果注意力的情况下运行这个因果草稿模型。</translation>
    </message>
    <message>
        <source>The config names the class %1, which has code and keys of its own.</source>
        <translation>配置指定的类是 %1，它有自己的代码和键。</translation>
    </message>
    <message>
        <source>The config that would be written has a fault. %1</source>
        <translation>将要写入的配置有问题。%1</translation>
    </message>
    <message>
        <source>The current snapshot of this model, %1, has no weights. The snapshot %2 is open instead.</source>
        <translation>此模型的当前快照 %1 没有权重。已改为打开快照 %2。</translation>
    </message>
    <message>
        <source>The drafter borrows the target&apos;s head, whether or not that is tied.</source>
        <translation>草稿模型借用目标模型的输出头，无论该输出头是否绑定。</translation>
    </message>
    <message>
        <source>The drafter stores no head, so it borrows the target&apos;s.</source>
        <translation>草稿模型没有存储输出头，因此借用目标模型的输出头。</translation>
    </message>
    <message>
        <source>The engine then silently rotates the wrong channels, and almost no draft is accepted.</source>
        <translation>这时引擎会静默地旋转错误的通道，几乎没有草稿会被接受。</translation>
    </message>
    <message>
        <source>The factor of rope_scaling must be a number above zero, not %1.</source>
        <translation>rope_scaling 的 factor 必须是大于零的数，而不是 %1。</translation>
    </message>
    <message>
        <source>The index %1 has %2. Loaders fail on it.</source>
        <translation>索引 %1 存在问题：%2。加载程序会因此失败。</translation>
    </message>
    <message>
        <source>The names in %1 have no wrapper to strip.</source>
        <translation>%1 中的张量名没有可去掉的包装名。</translation>
    </message>
    <message>
        <source>The path of the weights is not UTF-8, so a command cannot name it.</source>
        <translation>权重的路径不是 UTF-8，因此无法写在命令中。</translation>
    </message>
    <message>
        <source>The speculators format cannot say that a drafter takes only the target&apos;s last layer.</source>
        <translation>speculators 格式无法表示草稿模型只使用目标模型的最后一层。</translation>
    </message>
    <message>
        <source>The tokenizer ends a turn with token %1, “%2”, but eos_token_id in %3 is %4. transformers and MLX then keep generating past the end of an answer.</source>
        <translation>分词器以 token %1（“%2”）结束一轮对话，但 %3 中的 eos_token_id 为 %4。这样 transformers 和 MLX 会在回答结束后继续生成。</translation>
    </message>
    <message>
        <source>The weights have weight_g_idx, for actorder “group”. compressed-tensors has removed that order, so current releases of vLLM, SGLang and transformers refuse the config, and no other config is right.</source>
        <translation>权重中有用于 actorder “group”的 weight_g_idx。compressed-tensors 已移除这种顺序，因此当前版本的 vLLM、SGLang 和 transformers 会拒绝该配置，而其他配置都不正确。</translation>
    </message>
    <message>
        <source>The whole model was saved with its LoRA layers unmerged, such as %1. Engines fail on those names, or run without what the adapter learned.</source>
        <translation>整个模型保存时没有合并 LoRA 层，例如 %1。引擎会因这些名称而失败，或在缺少适配器所学内容的情况下运行。</translation>
    </message>
    <message>
        <source>These are Qwen3 layers, whatever the target is.</source>
        <translation>无论目标模型是什么，这些层都是 Qwen3 层。</translation>
    </message>
    <message>
        <source>These modules have no input_scale, which their quantisation needs: %1.</source>
        <translation>以下模块没有其量化方式所需的 input_scale：%1。</translation>
    </message>
    <message>
        <source>This is a variant that is known only by name: %1.</source>
        <translation>这是一个只知其名的变体：%1。</translation>
    </message>
    <message>
        <source>This is an unknown variant of the %1.</source>
        <translation>这是 %1 的未知变体。</translation>
    </message>
    <message>
        <source>True rotates the two halves of a head against each other, and false rotates neighbouring channels. With the wrong one the server starts, and almost no draft is accepted.</source>
        <translation>为 true 时把注意力头的前后两半配对旋转，为 false 时旋转相邻的通道。选错时服务器仍能启动，但几乎没有草稿会被接受。</translation>
    </message>
    <message>
        <source>Unchecked</source>
        <translation>未检查</translation>
    </message>
    <message>
        <source>Use the command that its authors give.</source>
        <translation>请使用其作者提供的命令。</translation>
    </message>
    <message>
        <source>Use the config that came with it.</source>
        <translation>请使用它自带的配置。</translation>
    </message>
    <message>
        <source>Use the config that came with these weights.</source>
        <translation>请使用这些权重自带的配置。</translation>
    </message>
    <message>
        <source>Without it SGLang uses the target&apos;s head, which matters only if the drafter&apos;s own was trained.</source>
        <translation>没有它时 SGLang 会使用目标模型的输出头，这只在草稿模型自己的输出头经过训练时才有影响。</translation>
    </message>
    <message>
        <source>Without the wrappers, two tensors would be named %1.</source>
        <translation>去掉包装名后，会有两个张量都名为 %1。</translation>
    </message>
    <message>
        <source>XPress drafter</source>
        <translation>XPress 草稿模型</translation>
    </message>
    <message>
        <source>You said that this is your own, so ask whoever trained it.</source>
        <translation>你已指明这是自己的模型，因此请询问它的训练者。</translation>
    </message>
    <message>
        <source>d2t takes draft token %1 outside the target&apos;s vocabulary.</source>
        <translation>d2t 把草稿 token %1 映射到了目标模型的词表之外。</translation>
    </message>
    <message>
        <source>d2t takes draft token %1 to token %2, which t2d does not mark as kept.</source>
        <translation>d2t 把草稿 token %1 映射到 token %2，而 t2d 没有把后者标记为保留。</translation>
    </message>
    <message>
        <source>d2t takes each draft token to a token of its own.</source>
        <translation>d2t 把每个草稿 token 映射到各不相同的 token。</translation>
    </message>
    <message>
        <source>d2t takes two draft tokens to token %1.</source>
        <translation>d2t 把两个草稿 token 都映射到了 token %1。</translation>
    </message>
    <message>
        <source>it has tensors of its own, which are not here</source>
        <translation>它有自己特有的张量，而这里没有</translation>
    </message>
    <message>
        <source>llama.cpp ignores sample_from_anchor for DFlash, and silently shifts every proposal by one.</source>
        <translation>llama.cpp 对 DFlash 会忽略 sample_from_anchor，使每个候选 token 都错开一位且不报错。</translation>
    </message>
    <message>
        <source>llama.cpp is not known to have an EAGLE-3 layer with norms on queries and keys.</source>
        <translation>尚不确定 llama.cpp 是否有对 query 和 key 做归一化的 EAGLE-3 层。</translation>
    </message>
    <message>
        <source>llama.cpp&apos;s EAGLE-3 has exactly one layer.</source>
        <translation>llama.cpp 的 EAGLE-3 固定只有一层。</translation>
    </message>
    <message>
        <source>llama.cpp&apos;s EAGLE-3 is not known to apply a window, so it may accept fewer drafts on long prompts.</source>
        <translation>尚不确定 llama.cpp 的 EAGLE-3 是否会应用窗口，因此提示词较长时被接受的草稿可能较少。</translation>
    </message>
    <message>
        <source>llama.cpp&apos;s converter has no place for the d2t of a DFlash drafter, and fails.</source>
        <translation>llama.cpp 的转换程序无法容纳 DFlash 草稿模型的 d2t，因此会失败。</translation>
    </message>
    <message>
        <source>llama.cpp&apos;s converter is not known to carry norm_output over, so it may accept fewer drafts.</source>
        <translation>尚不确定 llama.cpp 的转换程序是否会保留 norm_output，因此被接受的草稿可能较少。</translation>
    </message>
    <message>
        <source>llama.cpp&apos;s drafter layers have no activation but silu.</source>
        <translation>llama.cpp 的草稿模型层只支持 silu 激活函数。</translation>
    </message>
    <message>
        <source>llama.cpp&apos;s drafter layers have no biases, so it refuses the converted file.</source>
        <translation>llama.cpp 的草稿模型层没有偏置，因此它会拒绝转换后的文件。</translation>
    </message>
    <message>
        <source>no metadata, which transformers needs</source>
        <translation>缺少 transformers 所需的 metadata</translation>
    </message>
    <message>
        <source>quantization_config lacks %1, which vLLM and SGLang cannot do without.</source>
        <translation>quantization_config 缺少 %1，而这是 vLLM 和 SGLang 必需的。</translation>
    </message>
    <message>
        <source>quantization_config scales the inputs by a stored input_scale, but no module has one. Engines fail to load it, or compute nonsense.</source>
        <translation>quantization_config 要用存储的 input_scale 缩放输入，但没有任何模块带有它。引擎会加载失败，或算出无意义的结果。</translation>
    </message>
    <message>
        <source>rope_scaling has the type “%1”, which no engine knows. The usual ones are yarn, llama3, linear and dynamic.</source>
        <translation>rope_scaling 的类型为“%1”，没有引擎认识它。常见的类型有 yarn、llama3、linear 和 dynamic。</translation>
    </message>
    <message>
        <source>rope_scaling of the type %1 needs %2.</source>
        <translation>类型为 %1 的 rope_scaling 需要 %2。</translation>
    </message>
    <message>
        <source>target.gguf is the target as a GGUF. Put the path of one that you have, or make it with: python convert_hf_to_gguf.py %1 --outfile target.gguf</source>
        <translation>target.gguf 是 GGUF 格式的目标模型。请填入已有文件的路径，或用以下命令生成：python convert_hf_to_gguf.py %1 --outfile target.gguf</translation>
    </message>
    <message>
        <source>the server allows too few open files, or its disk is failing</source>
        <translation>服务器允许打开的文件数太少，或其磁盘出现故障</translation>
    </message>
    <message>
        <source>the server says “%1”</source>
        <translation>服务器提示“%1”</translation>
    </message>
    <message>
        <source>tie_word_embeddings is true, so SGLang scores tokens with the embedding. The target has a head of its own, so almost no draft is accepted.</source>
        <translation>tie_word_embeddings 为 true，因此 SGLang 会用嵌入矩阵为 token 打分。目标模型有自己的输出头，因此几乎没有草稿会被接受。</translation>
    </message>
    <message>
        <source>vLLM and SGLang make this drafter&apos;s sliding layers causal. llama.cpp has one setting for all layers and makes none causal, so it may accept fewer drafts.</source>
        <translation>vLLM 和 SGLang 会让这个草稿模型的滑动窗口层使用因果注意力。llama.cpp 对所有层只有一个设置，且不会让任何层使用因果注意力，因此被接受的草稿可能较少。</translation>
    </message>
    <message>
        <source>vLLM does not know the names aux_norm_low, aux_norm_mid and aux_norm_high, and fails to load them.</source>
        <translation>vLLM 不认识 aux_norm_low、aux_norm_mid 和 aux_norm_high 这些名称，无法加载它们。</translation>
    </message>
    <message>
        <source>vLLM ignores use_gemma_norm, and silently applies the norms wrongly.</source>
        <translation>vLLM 会忽略 use_gemma_norm，从而错误地应用归一化层且不报错。</translation>
    </message>
    <message>
        <source>vLLM&apos;s DFlash layers have no activation but silu.</source>
        <translation>vLLM 的 DFlash 层只支持 silu 激活函数。</translation>
    </message>
    <message>
        <source>All 6 published DFlash 2 drafters seen are not causal.</source>
        <translation>见过的 6 个已发布的 DFlash 2 草稿模型都不是因果的。</translation>
    </message>
    <message>
        <source>All 6 published DFlash 2 drafters seen use it.</source>
        <translation>见过的 6 个已发布的 DFlash 2 草稿模型都使用此值。</translation>
    </message>
    <message>
        <source>%1 and its answer take %2 tokens, and the limit for this target is %3.</source>
        <translation>%1 及其回答共占 %2 个 token，而该目标模型的上限是 %3。</translation>
    </message>
    <message>
        <source>%1 cannot be recorded: %2.</source>
        <translation>无法录制 %1：%2。</translation>
    </message>
    <message>
        <source>%1 does not fit the drafter and the recording.</source>
        <translation>%1 与草稿模型和录制文件不符。</translation>
    </message>
    <message>
        <source>%1 does not fit the target&apos;s chat template: %2</source>
        <translation>%1 不符合目标模型的对话模板：%2</translation>
    </message>
    <message>
        <source>%1 exists, and is not a recording.</source>
        <translation>%1 已存在，且不是录制文件。</translation>
    </message>
    <message>
        <source>%1 failed to record %2: %3</source>
        <translation>%1 录制 %2 失败：%3</translation>
    </message>
    <message>
        <source>%1 gives NaN or infinity in %2.</source>
        <translation>%1 在 %2 中产生了 NaN 或无穷大。</translation>
    </message>
    <message>
        <source>%1 has messages, but %2 has no chat template.</source>
        <translation>%1 含有消息，但 %2 没有对话模板。</translation>
    </message>
    <message>
        <source>%1 has other sizes.</source>
        <translation>%1 的尺寸不同。</translation>
    </message>
    <message>
        <source>%1 has the same sizes, but other values in %2.</source>
        <translation>%1 的尺寸相同，但 %2 中的值不同。</translation>
    </message>
    <message>
        <source>%1 holds NaN or infinity, so the drafter cannot be run.</source>
        <translation>%1 含有 NaN 或无穷大，因此无法运行草稿模型。</translation>
    </message>
    <message>
        <source>%1 is a folder.</source>
        <translation>%1 是文件夹。</translation>
    </message>
    <message>
        <source>%1 is a recording of another target, %2.</source>
        <translation>%1 是另一个目标模型 %2 的录制文件。</translation>
    </message>
    <message>
        <source>%1 is a recording of version %2, and this Shapewright reads version %3.</source>
        <translation>%1 是版本 %2 的录制文件，而当前的 Shapewright 读取的是版本 %3。</translation>
    </message>
    <message>
        <source>%1 is missing, or does not fit the other tensors and the recording.</source>
        <translation>%1 缺失，或与其他张量和录制文件不符。</translation>
    </message>
    <message>
        <source>%1 is neither on this machine nor on the target&apos;s.</source>
        <translation>%1 既不在本机上，也不在目标模型所在的机器上。</translation>
    </message>
    <message>
        <source>%1 is not a recording.</source>
        <translation>%1 不是录制文件。</translation>
    </message>
    <message>
        <source>%1 lacks %2, so transformers would run it with random values.</source>
        <translation>%1 缺少 %2，因此 transformers 会用随机值来运行它。</translation>
    </message>
    <message>
        <source>%1 needs %2 of memory. No GPU has that free, and the machine has %3 free.</source>
        <translation>%1 需要 %2 内存。没有哪块 GPU 有这么多空闲显存，而这台机器的空闲内存为 %3。</translation>
    </message>
    <message>
        <source>%1 runs only with code from its own folder (%2), and that is never run unasked.</source>
        <translation>%1 必须使用其文件夹中自带的代码（%2）才能运行，而未经允许绝不会运行这类代码。</translation>
    </message>
    <message>
        <source>%1 was killed or failed.</source>
        <translation>%1 被终止或运行失败。</translation>
    </message>
    <message>
        <source>A built-in prompt</source>
        <translation>某条内置提示词</translation>
    </message>
    <message>
        <source>A damaged drafter cannot be measured.</source>
        <translation>无法测量已损坏的草稿模型。</translation>
    </message>
    <message>
        <source>A drafter with an invalid %1 cannot be measured.</source>
        <translation>无法测量 %1 无效的草稿模型。</translation>
    </message>
    <message>
        <source>Cannot write a file in %1.</source>
        <translation>无法在 %1 中写入文件。</translation>
    </message>
    <message>
        <source>Check its weights for damage. If it is in float16, use a bfloat16 copy.</source>
        <translation>请检查其权重是否损坏。如果它是 float16 的，请改用 bfloat16 版本。</translation>
    </message>
    <message>
        <source>Check that it is Python 3.9 or later, and that its transformers, 4.56 or later, loads this model.</source>
        <translation>请确认它是 Python 3.9 或更高版本，且其 transformers（4.56 或更高版本）能加载该模型。</translation>
    </message>
    <message>
        <source>Check the drafter, and that the recording is of its target.</source>
        <translation>请检查草稿模型，并确认录制文件来自它的目标模型。</translation>
    </message>
    <message>
        <source>Check the target&apos;s files, and download them again if need be.</source>
        <translation>请检查目标模型的文件，必要时重新下载。</translation>
    </message>
    <message>
        <source>Choose a file on one of the two.</source>
        <translation>请选择这两台机器之一上的文件。</translation>
    </message>
    <message>
        <source>Choose a folder that exists, and that you may write to.</source>
        <translation>请选择一个已存在且你有权写入的文件夹。</translation>
    </message>
    <message>
        <source>Choose another disk, or record fewer prompts or tokens.</source>
        <translation>请选择其他磁盘，或减少录制的提示词或 token。</translation>
    </message>
    <message>
        <source>Choose another folder.</source>
        <translation>请选择其他文件夹。</translation>
    </message>
    <message>
        <source>Copy it again, or record the target again.</source>
        <translation>请重新复制它，或重新录制目标模型。</translation>
    </message>
    <message>
        <source>Correct its messages.</source>
        <translation>请修正其中的消息。</translation>
    </message>
    <message>
        <source>Download the model with its config and its tokenizer, and give its folder.</source>
        <translation>请下载模型及其配置和分词器，并指定其文件夹。</translation>
    </message>
    <message>
        <source>Download the tokenizer&apos;s files into that folder.</source>
        <translation>请把分词器的文件下载到该文件夹中。</translation>
    </message>
    <message>
        <source>Engines would take %1 for weights of the target, since it is in the target&apos;s folder.</source>
        <translation>%1 位于目标模型的文件夹中，引擎会把它当作目标模型的权重。</translation>
    </message>
    <message>
        <source>Give a file that the record command wrote.</source>
        <translation>请指定由 record 命令写出的文件。</translation>
    </message>
    <message>
        <source>Give a path on this machine or on an SSH host.</source>
        <translation>请指定本机或 SSH 主机上的路径。</translation>
    </message>
    <message>
        <source>Give it as a plain prompt.</source>
        <translation>请改用纯文本提示词（prompt）。</translation>
    </message>
    <message>
        <source>Give the name of a new file.</source>
        <translation>请指定一个新文件的名称。</translation>
    </message>
    <message>
        <source>Give the path of the drafter.</source>
        <translation>请指定草稿模型的路径。</translation>
    </message>
    <message>
        <source>Give the unquantised language model that the drafter was trained on.</source>
        <translation>请指定训练该草稿模型时所用的未量化语言模型。</translation>
    </message>
    <message>
        <source>If the recorded model is the right one, name it as the target too.</source>
        <translation>如果录制的模型没有错，请同时把它指定为目标模型。</translation>
    </message>
    <message>
        <source>Install it with pip, or name an interpreter that has torch and transformers.</source>
        <translation>请用 pip 安装它，或指定一个装有 torch 和 transformers 的解释器。</translation>
    </message>
    <message>
        <source>It comes with Shapewright. Keep it in the folder of shapewright-cli.</source>
        <translation>它随 Shapewright 一同提供。请把它放在 shapewright-cli 所在的文件夹中。</translation>
    </message>
    <message>
        <source>It does not say what its target is.</source>
        <translation>它没有说明自己的目标模型是什么。</translation>
    </message>
    <message>
        <source>It has the outputs of %1 layers, which is not the target&apos;s number.</source>
        <translation>它含有 %1 层的输出，与目标模型的层数不符。</translation>
    </message>
    <message>
        <source>It is a folder.</source>
        <translation>它是文件夹。</translation>
    </message>
    <message>
        <source>It is the engines&apos; default, and every known drafter that borrows the target&apos;s head uses it.</source>
        <translation>这是引擎的默认值，所有借用目标模型输出头的已知草稿模型都使用它。</translation>
    </message>
    <message>
        <source>It needs memory for the drafter and the target&apos;s head, and up to 4 GB more. Free some, or use a larger machine.</source>
        <translation>它需要能容纳草稿模型和目标模型输出头的内存，另外最多还需 4 GB。请释放一些内存，或使用内存更大的机器。</translation>
    </message>
    <message>
        <source>It runs linear, yarn and llama3 scaling. Set rope_scaling to none to measure without it.</source>
        <translation>它支持 linear、yarn 和 llama3 缩放。把 rope_scaling 设为 none，即可在不缩放的情况下测量。</translation>
    </message>
    <message>
        <source>The file will then move over the network. To avoid that, write it to the target&apos;s host.</source>
        <translation>该文件随后会通过网络传输。要避免传输，请把它写到目标模型所在的主机上。</translation>
    </message>
    <message>
        <source>Its tensor %1 is missing or has the wrong form.</source>
        <translation>它的张量 %1 缺失或形式不对。</translation>
    </message>
    <message>
        <source>Its tokens are not those that were recorded.</source>
        <translation>其中的 token 与录制时的不一致。</translation>
    </message>
    <message>
        <source>Line %1 of %2 has both a prompt and messages.</source>
        <translation>%2 的第 %1 行同时含有 prompt 和 messages。</translation>
    </message>
    <message>
        <source>Line %1 of %2 has no prompt, and no messages with a role and content each.</source>
        <translation>%2 的第 %1 行既没有 prompt，也没有每条都带 role 和 content 的 messages。</translation>
    </message>
    <message>
        <source>Measure the drafter that it was made from. Both take the same settings.</source>
        <translation>请测量量化前的草稿模型。两者使用相同的设置。</translation>
    </message>
    <message>
        <source>Measuring did not single out a size: those listed draft about as well.</source>
        <translation>测量未能确定唯一的大小：所列各值的草稿质量相近。</translation>
    </message>
    <message>
        <source>Measuring needs the program %1, which cannot be started: %2</source>
        <translation>测量需要程序 %1，但它无法启动：%2</translation>
    </message>
    <message>
        <source>Measuring ruled out only %1 other values, on texts of up to %2 tokens. Longer texts, or more, may settle it.</source>
        <translation>在最长 %2 个 token 的文本上，测量只排除了 %1 个其他值。使用更长或更多的文本也许能确定。</translation>
    </message>
    <message>
        <source>Measuring ruled out only %1 other values. More texts may settle it.</source>
        <translation>测量只排除了 %1 个其他值。使用更多文本也许能确定。</translation>
    </message>
    <message>
        <source>Measuring runs on this machine, so about %1 moves over the network. To avoid that, put the drafter, the recording and Shapewright on one host.</source>
        <translation>测量在本机运行，因此约有 %1 要经网络传输。若想避免，请把草稿模型、录制文件和 Shapewright 放在同一台主机上。</translation>
    </message>
    <message>
        <source>Measuring shows that every layer is causal. Only longer texts can show whether they also slide.</source>
        <translation>测量表明每一层都使用因果注意力。只有更长的文本才能看出它们是否也使用滑动窗口。</translation>
    </message>
    <message>
        <source>No token that was tried won clearly, so the mask may be one that was not tried.</source>
        <translation>尝试过的 token 中没有一个明显胜出，因此掩码可能是未尝试的 token。</translation>
    </message>
    <message>
        <source>Mend its errors first.</source>
        <translation>请先修正它的错误。</translation>
    </message>
    <message>
        <source>Name an interpreter that has them, such as bin/python of the environment that runs your server.</source>
        <translation>请指定装有这些软件包的解释器，例如运行服务的环境中的 bin/python。</translation>
    </message>
    <message>
        <source>No answer in %1 has two tokens, so there is nothing to draft.</source>
        <translation>%1 中没有任何回答达到两个 token，因此没有可供生成草稿的内容。</translation>
    </message>
    <message>
        <source>No program can be run at %1.</source>
        <translation>无法在 %1 运行程序。</translation>
    </message>
    <message>
        <source>Of the ordinary tokens, only the few that the drafter responds to most were tried.</source>
        <translation>普通 token 中只尝试了草稿模型响应最强的几个。</translation>
    </message>
    <message>
        <source>On the texts of %1, %2 other values were clearly worse.</source>
        <translation>在 %1 的文本上，其他 %2 个值明显更差。</translation>
    </message>
    <message>
        <source>On the texts of %1, the other value was clearly worse.</source>
        <translation>在 %1 的文本上，另一个值明显更差。</translation>
    </message>
    <message>
        <source>Python ran out of memory, or was killed, while it ran %1.</source>
        <translation>Python 在运行 %1 时内存耗尽或被终止。</translation>
    </message>
    <message>
        <source>Record again, with more tokens or with other prompts.</source>
        <translation>请增加 token 数或换用其他提示词，然后重新录制。</translation>
    </message>
    <message>
        <source>Record more texts, and search again.</source>
        <translation>请录制更多文本，然后重新搜索。</translation>
    </message>
    <message>
        <source>Record the model that this drafter drafts for.</source>
        <translation>请录制该草稿模型对应的目标模型。</translation>
    </message>
    <message>
        <source>Record the very model that it was trained on, and check any values that you set.</source>
        <translation>请录制训练它时所用的那个模型，并检查你设置的各个值。</translation>
    </message>
    <message>
        <source>Recording %1 texts on the device %2. The file will take up to %3.</source>
        <translation>正在设备 %2 上录制 %1 段文本。文件最多将占用 %3。</translation>
    </message>
    <message>
        <source>Recording needs Python with torch and transformers, and %1 is not a program that can be started.</source>
        <translation>录制需要装有 torch 和 transformers 的 Python，但 %1 无法启动。</translation>
    </message>
    <message>
        <source>Recording needs a package that %1 lacks: %2</source>
        <translation>%1 缺少录制所需的软件包：%2</translation>
    </message>
    <message>
        <source>Recording runs the target, and %1 is not a folder with a config.json.</source>
        <translation>录制需要运行目标模型，而 %1 不是含有 config.json 的文件夹。</translation>
    </message>
    <message>
        <source>Row %1 of %2 does not have its recorded checksum.</source>
        <translation>%2 的第 %1 行与录制时的校验和不符。</translation>
    </message>
    <message>
        <source>Running the drafter showed the other values to be worse, except those listed as alternatives.</source>
        <translation>运行草稿模型的结果表明，除列出的备选值外，其他值都更差。</translation>
    </message>
    <message>
        <source>Put one JSON object on each line, with either a prompt or a list of messages, and save it as UTF-8.</source>
        <translation>请以 UTF-8 保存，每行一个 JSON 对象。每个对象含有 prompt 或 messages 列表，二者取其一。</translation>
    </message>
    <message>
        <source>Search for the settings that it was trained with.</source>
        <translation>请搜索它训练时所用的设置。</translation>
    </message>
    <message>
        <source>Serve it, and read the acceptance in the engine&apos;s log.</source>
        <translation>请部署运行它，并在引擎日志中查看接受率。</translation>
    </message>
    <message>
        <source>Shapewright can measure only DFlash and DFlash 2 drafters, and %1 is of another kind: %2.</source>
        <translation>Shapewright 只能测量 DFlash 和 DFlash 2 草稿模型，而 %1 属于其他类型：%2。</translation>
    </message>
    <message>
        <source>Shapewright cannot run a drafter that scales its attention values.</source>
        <translation>Shapewright 无法运行会缩放注意力 value 的草稿模型。</translation>
    </message>
    <message>
        <source>Shapewright cannot run a drafter whose layers differ in RoPE.</source>
        <translation>Shapewright 无法运行各层 RoPE 不同的草稿模型。</translation>
    </message>
    <message>
        <source>Shapewright cannot run a drafter with Gemma&apos;s norms.</source>
        <translation>Shapewright 无法运行使用 Gemma 归一化层的草稿模型。</translation>
    </message>
    <message>
        <source>Shapewright cannot run a drafter with RoPE scaling of the type %1.</source>
        <translation>Shapewright 无法运行 RoPE 缩放类型为 %1 的草稿模型。</translation>
    </message>
    <message>
        <source>Shapewright cannot run a drafter with a partial_rotary_factor.</source>
        <translation>Shapewright 无法运行带有 partial_rotary_factor 的草稿模型。</translation>
    </message>
    <message>
        <source>Shapewright cannot run a quantised drafter.</source>
        <translation>Shapewright 无法运行已量化的草稿模型。</translation>
    </message>
    <message>
        <source>Shapewright runs drafters with no activation but silu.</source>
        <translation>Shapewright 只能运行激活函数为 silu 的草稿模型。</translation>
    </message>
    <message>
        <source>Shorten the prompt, or ask for fewer tokens.</source>
        <translation>请缩短提示词，或减少要生成的 token 数。</translation>
    </message>
    <message>
        <source>Stop the server that holds the GPU, or record on a larger machine and copy the file.</source>
        <translation>请停止占用 GPU 的服务，或在内存更大的机器上录制后再复制文件。</translation>
    </message>
    <message>
        <source>The config gets %1 tokens a step. It would get %2 with these changes: %3.</source>
        <translation>该配置每步得到 %1 个 token。作以下改动后可得到 %2：%3。</translation>
    </message>
    <message>
        <source>The config has an invalid value. The drafter gets %1 tokens a step with %2.</source>
        <translation>配置中有无效的值。使用 %2 时，草稿模型每步生成 %1 个 token。</translation>
    </message>
    <message>
        <source>The drafter does no better than chance under any settings tried: %1 tokens a step. It is untrained, or is for another target than %2.</source>
        <translation>在尝试过的所有设置下，草稿模型都不比随机猜测更好：每步 %1 个 token。它未经训练，或其目标模型不是 %2。</translation>
    </message>
    <message>
        <source>The lengths of its texts do not fit its tokens.</source>
        <translation>其中各文本的长度与 token 数不符。</translation>
    </message>
    <message>
        <source>The prompt on line %1</source>
        <translation>第 %1 行的提示词</translation>
    </message>
    <message>
        <source>The recording %1 is damaged.</source>
        <translation>录制文件 %1 已损坏。</translation>
    </message>
    <message>
        <source>The recording may take %1, and its disk has %2 free.</source>
        <translation>录制文件可能占用 %1，而其所在磁盘的可用空间为 %2。</translation>
    </message>
    <message>
        <source>Update Shapewright, or record the target again with this one.</source>
        <translation>请更新 Shapewright，或用当前版本重新录制目标模型。</translation>
    </message>
    <message>
        <source>Upgrade transformers or, if you trust that code, allow it.</source>
        <translation>请升级 transformers；如果你信任这些代码，也可以允许其运行。</translation>
    </message>
    <message>
        <source>Upgrade transformers, or name the interpreter that serves this model.</source>
        <translation>请升级 transformers，或指定部署该模型所用的解释器。</translation>
    </message>
    <message>
        <source>Use the measured values.</source>
        <translation>请使用实测值。</translation>
    </message>
    <message>
        <source>With these settings the drafter gets %1 tokens a step, which is no better than chance.</source>
        <translation>在这些设置下，草稿模型每步生成 %1 个 token，不比随机猜测更好。</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>transformers does not know the model type of %1 (%2).</source>
        <translation>transformers 无法识别 %1 的模型类型（%2）。</translation>
    </message>
    <message>
        <source>transformers finds no usable tokenizer in %1: %2</source>
        <translation>transformers 在 %1 中找不到可用的分词器：%2</translation>
    </message>
    <message>
        <source>%1 (plus %2 NaN or infinite)</source>
        <translation>%1（另有 %2 处为 NaN 或无穷大）</translation>
    </message>
    <message>
        <source>%1 belongs to a Gated DeltaNet (linear attention) layer. The config of this %2 can describe only full and sliding attention.</source>
        <translation>%1 属于 Gated DeltaNet（线性注意力）层。此 %2 的配置只能描述全注意力和滑动窗口注意力。</translation>
    </message>
    <message>
        <source>%1 has %2, but not %3, which is the key read by %4.</source>
        <translation>%1 有 %2，但没有 %3，而 %4 读取的是后者。</translation>
    </message>
    <message>
        <source>%1 has no tensor-parallel size.</source>
        <translation>%1 没有张量并行数这一设置。</translation>
    </message>
    <message>
        <source>%1 has the same layer ids for vLLM and, in eagle_config, for SGLang. That is right for DeepSeek and Kimi targets. With most others, SGLang reads hidden states one layer later than vLLM.</source>
        <translation>%1 给 vLLM 的层编号与 eagle_config 中给 SGLang 的相同。这对 DeepSeek 和 Kimi 目标模型是正确的。对其他大多数目标模型，SGLang 读取隐藏状态的位置会比 vLLM 靠后一层。</translation>
    </message>
    <message>
        <source>%1 is not a script, so it is not replaced.</source>
        <translation>%1 不是脚本，因此不会被替换。</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 分钟</translation>
    </message>
    <message>
        <source>%1 runs in float16, and engines run the drafter in its target&apos;s dtype. The combined target hidden states can overflow float16, and then almost no draft is accepted.</source>
        <translation>%1 以 float16 运行，而引擎会以目标模型的数据类型运行草稿模型。合并后的目标模型隐藏状态可能超出 float16 的范围，届时几乎没有草稿会被接受。</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 takes %2 inputs, which is not a multiple of the hidden size %3. No engine can load it.</source>
        <translation>%1 有 %2 个输入，不是隐藏维度 %3 的整数倍。没有引擎能加载它。</translation>
    </message>
    <message>
        <source>%1 target layers</source>
        <translation>%1 个目标模型层</translation>
    </message>
    <message>
        <source>%1 was in use last time, and cannot be opened now.</source>
        <translation>上次使用的 %1 现在无法打开。</translation>
    </message>
    <message>
        <source>%1. %2</source>
        <translation>%1. %2</translation>
    </message>
    <message>
        <source>5 of 6 published DFlash 2 drafters use sliding attention in every layer.</source>
        <translation>6 个已发布的 DFlash 2 草稿模型中，有 5 个每层都使用滑动窗口注意力。</translation>
    </message>
    <message>
        <source>A newer Shapewright wrote %1, so it is left as it is.</source>
        <translation>%1 由更新版本的 Shapewright 写入，因此保持原样。</translation>
    </message>
    <message>
        <source>All 5 z-lab drafters that have 6 layers and read 8 target layers use sliding attention in every layer but the last.</source>
        <translation>z-lab 的 5 个具有 6 层、读取 8 个目标模型层的草稿模型，除最后一层外都使用滑动窗口注意力。</translation>
    </message>
    <message>
        <source>All 5 z-lab drafters that have 6 layers and read 8 target layers use this window.</source>
        <translation>z-lab 的 5 个具有 6 层、读取 8 个目标模型层的草稿模型都使用此窗口大小。</translation>
    </message>
    <message>
        <source>All the known drafters that match use this value: %1.</source>
        <translation>所有相符的已知草稿模型都使用此值：%1。</translation>
    </message>
    <message>
        <source>An estimate from the weights and the KV cache. Activations and the engine&apos;s own needs come on top.</source>
        <translation>根据权重和 KV 缓存估算。激活值和引擎自身的开销另计。</translation>
    </message>
    <message>
        <source>An estimate. The engine uses %1% of each GPU, and every request fills its context. Activations and CUDA graphs take a few GiB more.</source>
        <translation>这是估算值。假定引擎使用每块 GPU 显存的 %1%，且每个请求都占满上下文。激活值和 CUDA 图还会多占几 GiB。</translation>
    </message>
    <message>
        <source>Another drafter trained with the same recipe would have the same shapes, but may need other values.</source>
        <translation>用同一配方训练的其他草稿模型也会有相同的形状，但可能需要不同的取值。</translation>
    </message>
    <message>
        <source>Assumed, low risk</source>
        <translation>已假定，风险低</translation>
    </message>
    <message>
        <source>At most this: every layer is taken to keep every token. Sliding, linear and latent attention need far less. Choose the target&apos;s folder for a closer figure.</source>
        <translation>这是上限：按每一层都保留全部 token 计算。滑动窗口注意力、线性注意力和潜在注意力所需的要少得多。选择目标模型的文件夹可得到更准确的数字。</translation>
    </message>
    <message>
        <source>Both of z-lab&apos;s drafters for Gemma 4 use sliding attention in every layer but the last.</source>
        <translation>z-lab 针对 Gemma 4 的两个草稿模型，除最后一层外都使用滑动窗口注意力。</translation>
    </message>
    <message>
        <source>But this variant&apos;s layers are built differently, so the shape may mean something else.</source>
        <translation>但此变体的层结构不同，因此该形状可能另有含义。</translation>
    </message>
    <message>
        <source>Choose another name.</source>
        <translation>请选择其他名称。</translation>
    </message>
    <message>
        <source>Choose one of %1.</source>
        <translation>请从 %1 中选择一个。</translation>
    </message>
    <message>
        <source>Close its brackets, or put a backslash before those that are part of a name.</source>
        <translation>请补全括号；如果括号是名称的一部分，请在它前面加反斜杠。</translation>
    </message>
    <message>
        <source>Copied from the target, as in 13 of 14 published drafters.</source>
        <translation>取自目标模型；14 个已发布草稿模型中有 13 个如此。</translation>
    </message>
    <message>
        <source>Copied from the target, as in 14 of 15 published drafters.</source>
        <translation>取自目标模型；15 个已发布草稿模型中有 14 个如此。</translation>
    </message>
    <message>
        <source>Copied from the target, as in 16 of 18 published drafters.</source>
        <translation>取自目标模型；18 个已发布草稿模型中有 16 个如此。</translation>
    </message>
    <message>
        <source>Copied from the target, as in 5 of 6 published drafters.</source>
        <translation>取自目标模型；6 个已发布草稿模型中有 5 个如此。</translation>
    </message>
    <message>
        <source>Copied from the target, as in all 3 z-lab drafters whose target caps its logits.</source>
        <translation>取自目标模型；z-lab 的 3 个目标模型带 logit 上限的草稿模型都是如此。</translation>
    </message>
    <message>
        <source>Copied from the target, as in all 7 published drafters checked.</source>
        <translation>取自目标模型；核对过的 7 个已发布草稿模型都是如此。</translation>
    </message>
    <message>
        <source>Copied from the target, as in the only known drafter whose target has a multiplier.</source>
        <translation>取自目标模型；目标模型带有该乘数的唯一已知草稿模型就是如此。</translation>
    </message>
    <message>
        <source>DSpark proposes the whole block. If it is larger than in training, the extra draft tokens are wasted; if smaller, the speed-up is lower.</source>
        <translation>DSpark 会提出整个块。块比训练时大，多出的候选 token 会被浪费；比训练时小，加速效果会变差。</translation>
    </message>
    <message>
        <source>Draft prefix length</source>
        <translation>纯草稿前缀长度</translation>
    </message>
    <message>
        <source>EAGLE, speculators and GGUF count one higher, so they write these same layers as %1.</source>
        <translation>EAGLE、speculators 和 GGUF 的编号比此处大 1，因此同样这些层在它们那里写作 %1。</translation>
    </message>
    <message>
        <source>Engines then build fc for three target layers, and fail to load it.</source>
        <translation>引擎会因此按三个目标模型层构建 fc，从而加载失败。</translation>
    </message>
    <message>
        <source>Export a bundle (a folder with config.json and the weights), and replace DRAFTER_FOLDER with its path.</source>
        <translation>请导出部署包（包含 config.json 和权重的文件夹），并用其路径替换 DRAFTER_FOLDER。</translation>
    </message>
    <message>
        <source>Export config.json alone. Without a shell, a bundle can be made only in an empty folder on the same disk as the weights, and only if the SFTP server can make hard links or copies.</source>
        <translation>请只导出 config.json。没有 shell 时，只能在权重所在磁盘上的空文件夹中生成部署包，且 SFTP 服务器必须能创建硬链接或副本。</translation>
    </message>
    <message>
        <source>Export it for that engine, so that the config has the class name that the engine knows.</source>
        <translation>请针对该引擎导出，这样配置中会写入该引擎认识的类名。</translation>
    </message>
    <message>
        <source>Export your edits, or use that release.</source>
        <translation>请导出你的编辑，或使用那个版本。</translation>
    </message>
    <message>
        <source>First position predicts</source>
        <translation>首位置参与预测</translation>
    </message>
    <message>
        <source>First sliding layer</source>
        <translation>首个滑动窗口层</translation>
    </message>
    <message>
        <source>Fixed in the next export. The fault was: %1</source>
        <translation>将在下次导出时修复。原来的问题是：%1</translation>
    </message>
    <message>
        <source>For each layer, whether it attends to the whole text (F) or only to a sliding window of it (S).</source>
        <translation>每一层是关注全部文本（F），还是只关注其中的一个滑动窗口（S）。</translation>
    </message>
    <message>
        <source>Guessed from the name: %1 billion parameters at %2 bits.</source>
        <translation>根据名称猜测：参数量为 %1B，每个参数 %2 位。</translation>
    </message>
    <message>
        <source>How many layers the target has.</source>
        <translation>目标模型有多少层。</translation>
    </message>
    <message>
        <source>How many of the latest tokens a sliding layer attends to.</source>
        <translation>滑动窗口层关注最近的多少个 token。</translation>
    </message>
    <message>
        <source>How many target layers the drafter reads.</source>
        <translation>草稿模型读取多少个目标模型层。</translation>
    </message>
    <message>
        <source>How many tokens the drafter handles in one step, the last accepted one included.</source>
        <translation>草稿模型一步处理多少个 token，包括最后一个被接受的 token。</translation>
    </message>
    <message>
        <source>How many tokens the embedding has rows for. A drafter shares its target&apos;s.</source>
        <translation>嵌入矩阵的各行对应多少个 token。草稿模型与其目标模型共用词表。</translation>
    </message>
    <message>
        <source>How positions are stretched for texts longer than those seen in training.</source>
        <translation>文本比训练时见过的更长时，如何拉伸位置。</translation>
    </message>
    <message>
        <source>I am assuming %1.</source>
        <translation>我目前假定为 %1。</translation>
    </message>
    <message>
        <source>I have the weights of %1 (%2), and they do not record these settings. If you still have the config.json used in training, it answers all of them.</source>
        <translation>我有 %1（%2）的权重，但其中没有记录以下设置。如果你还保留着训练时使用的 config.json，它就能回答所有这些问题。</translation>
    </message>
    <message>
        <source>If %1 is %2, only this value fits the shapes.</source>
        <translation>如果 %1 为 %2，则只有此值与形状相符。</translation>
    </message>
    <message>
        <source>If each target layer&apos;s output is not %1 wide, set tap_count (the number of layers read) too.</source>
        <translation>如果每个目标模型层的输出宽度不是 %1，请同时设置 tap_count（读取的层数）。</translation>
    </message>
    <message>
        <source>If it is false, the stored norm before fc (input_norm) is dropped.</source>
        <translation>如果为 false，已存储的 fc 之前的归一化层（input_norm）会被丢弃。</translation>
    </message>
    <message>
        <source>If the block is larger than in training, the extra draft tokens are wasted; if smaller, the speed-up is lower. vLLM takes the size only from the launch command.</source>
        <translation>块比训练时大，多出的候选 token 会被浪费；比训练时小，加速效果会变差。vLLM 只从启动命令中获取块大小。</translation>
    </message>
    <message>
        <source>If the drafter has an lm_head, this must equal its rows. If not, it must be null, or SGLang drafts with a random head instead of the target&apos;s.</source>
        <translation>如果草稿模型有 lm_head，此值必须等于其行数。如果没有，此值必须为 null，否则 SGLang 会用随机的输出头而不是目标模型的输出头生成草稿。</translation>
    </message>
    <message>
        <source>If the scaling differs from that used in training, acceptance silently falls.</source>
        <translation>如果缩放方式与训练时不同，接受率会下降且不报错。</translation>
    </message>
    <message>
        <source>If this is not the mask token used in training, the server starts but accepts fewer drafts.</source>
        <translation>如果这不是训练时使用的掩码 token，服务器仍能启动，但接受的草稿会变少。</translation>
    </message>
    <message>
        <source>If you copied these from aux_hidden_state_layer_ids, which counts one higher, use %1.</source>
        <translation>如果这些编号抄自 aux_hidden_state_layer_ids（其编号比此处大 1），请改用 %1。</translation>
    </message>
    <message>
        <source>In %1, speculators_model_type is %2, which does not match this %3. vLLM builds the wrong model, or fails.</source>
        <translation>%1 中的 speculators_model_type 为 %2，与此 %3 不符。vLLM 会构建错误的模型，或者失败。</translation>
    </message>
    <message>
        <source>It caps the drafter&apos;s logits, as the target caps its own. A wrong cap silently changes sampled drafts.</source>
        <translation>它限制草稿模型 logits 的上限，与目标模型的做法相同。上限错误会改变采样得到的草稿且不报错。</translation>
    </message>
    <message>
        <source>It combines the outputs of the target layers that the drafter reads into one hidden state.</source>
        <translation>它把草稿模型读取的各目标模型层的输出合并为一个隐藏状态。</translation>
    </message>
    <message>
        <source>It does not fit: it needs about %1, and %2 can be used.</source>
        <translation>显存不足：约需 %1，可用 %2。</translation>
    </message>
    <message>
        <source>It does not fit: it needs more than %1, and %2 can be used.</source>
        <translation>显存不足：所需超过 %1，可用 %2。</translation>
    </message>
    <message>
        <source>It is quantisation data, so it is left out of the parameter count.</source>
        <translation>它是量化数据，因此不计入参数量。</translation>
    </message>
    <message>
        <source>It is the first token id that the target&apos;s tokenizer does not use.</source>
        <translation>这是目标模型的分词器未使用的第一个 token ID。</translation>
    </message>
    <message>
        <source>It is the width of each hidden state read from the target: its hidden size, times the number of residual streams if all are read. With another value the weights fail to load.</source>
        <translation>它是从目标模型读取的每个隐藏状态的宽度：即其隐藏维度；如果读取全部残差流，则再乘以残差流的数量。换成别的值，权重会加载失败。</translation>
    </message>
    <message>
        <source>It is used to dequantise %1 (%2), so it is left out of the parameter count.</source>
        <translation>它用于反量化 %1（%2），因此不计入参数量。</translation>
    </message>
    <message>
        <source>It maps draft tokens to target tokens: target id = draft id + the entry here.</source>
        <translation>它把草稿 token 映射为目标模型的 token：目标 ID = 草稿 ID + 此处的对应项。</translation>
    </message>
    <message>
        <source>It matters only if the drafter has its own lm_head: true would replace that with the embedding.</source>
        <translation>只有草稿模型自带 lm_head 时它才有影响：为 true 时会用嵌入矩阵替换该输出头。</translation>
    </message>
    <message>
        <source>It normalises one target layer&apos;s hidden state before fc combines them all.</source>
        <translation>它在 fc 合并各隐藏状态之前，对其中一个目标模型层的隐藏状态做归一化。</translation>
    </message>
    <message>
        <source>It normalises the combined hidden states from the target, which join the token&apos;s embedding as the layer&apos;s input.</source>
        <translation>它对合并后的目标模型隐藏状态做归一化，其结果与 token 的嵌入一起作为该层的输入。</translation>
    </message>
    <message>
        <source>It normalises the combined hidden states from the target.</source>
        <translation>它对合并后的目标模型隐藏状态做归一化。</translation>
    </message>
    <message>
        <source>It normalises the target&apos;s hidden states before fc combines them.</source>
        <translation>它在 fc 合并目标模型的各隐藏状态之前，对它们做归一化。</translation>
    </message>
    <message>
        <source>It says whether the block&apos;s first position (the anchor) also predicts a token. A wrong value silently shifts every draft token by one. z-lab and speculators use false, and DeepSpec true.</source>
        <translation>它决定块的第一个位置（锚点）是否也预测 token。取值错误会使每个候选 token 都错开一位且不报错。z-lab 和 speculators 使用 false，DeepSpec 使用 true。</translation>
    </message>
    <message>
        <source>It says whether the block&apos;s first position (the anchor) also predicts a token. A wrong value silently shifts every draft token by one.</source>
        <translation>它决定块的第一个位置（锚点）是否也预测 token。取值错误会使每个候选 token 都错开一位且不报错。</translation>
    </message>
    <message>
        <source>It scales the drafter&apos;s logits, as the target scales its own. A wrong scale silently misleads the candidate selector.</source>
        <translation>它缩放草稿模型的 logits，与目标模型的做法相同。缩放值错误会误导候选选择器且不报错。</translation>
    </message>
    <message>
        <source>It should fit: about %1 of the %2 that can be used. Most requests at once: %3.</source>
        <translation>显存应该够用：约需 %1，可用 %2。最大并发请求数：%3。</translation>
    </message>
    <message>
        <source>Its %1 differs from the value that you set.</source>
        <translation>它的 %1 与你设置的值不同。</translation>
    </message>
    <message>
        <source>Its size is not known. Choose the target&apos;s folder.</source>
        <translation>它的大小未知。请选择目标模型的文件夹。</translation>
    </message>
    <message>
        <source>Known targets whose sizes match (it may have been trained for none of them): %1.</source>
        <translation>仅尺寸相符的已知目标模型（它未必是针对其中任何一个训练的）：%1。</translation>
    </message>
    <message>
        <source>Layer %1 is the target&apos;s last. SGLang has failed to read that layer from Qwen3.5-type targets, and the speculators converter drops it.</source>
        <translation>第 %1 层是目标模型的最后一层。在 Qwen3.5 类目标模型上，SGLang 曾因读取该层而失败，speculators 的转换器则会丢弃它。</translation>
    </message>
    <message>
        <source>Leave it at 1.</source>
        <translation>请保持为 1。</translation>
    </message>
    <message>
        <source>Linear attention key heads</source>
        <translation>线性注意力 key 头数</translation>
    </message>
    <message>
        <source>Linear attention key size</source>
        <translation>线性注意力 key 维度</translation>
    </message>
    <message>
        <source>Name the target to count this.</source>
        <translation>指定目标模型后才能计入此项。</translation>
    </message>
    <message>
        <source>Needs you</source>
        <translation>需要你处理</translation>
    </message>
    <message>
        <source>NeoX-style RoPE</source>
        <translation>NeoX 式 RoPE</translation>
    </message>
    <message>
        <source>No %1 command is known for this %2.</source>
        <translation>没有适用于此 %2 的已知 %1 命令。</translation>
    </message>
    <message>
        <source>No multi-token prediction layer is stored, though the model may have been published with one.</source>
        <translation>权重中没有多 token 预测层，但该模型发布时可能带有。</translation>
    </message>
    <message>
        <source>No published Qwen model uses a sliding window.</source>
        <translation>已发布的 Qwen 模型都不使用滑动窗口。</translation>
    </message>
    <message>
        <source>Norm before next step</source>
        <translation>下一步前归一化</translation>
    </message>
    <message>
        <source>Not known yet: what is known takes %1 of the %2 that can be used.</source>
        <translation>尚无法确定：已知部分占用 %1，可用 %2。</translation>
    </message>
    <message>
        <source>Number of layers read</source>
        <translation>读取的层数</translation>
    </message>
    <message>
        <source>On the server, %1 must hold the weights and the exported config.json.</source>
        <translation>在服务器上，%1 中必须有权重和导出的 config.json。</translation>
    </message>
    <message>
        <source>Part of this checkpoint cannot be read, so the match is uncertain.</source>
        <translation>此检查点有一部分无法读取，因此匹配结果并不确定。</translation>
    </message>
    <message>
        <source>Partial rotary factor</source>
        <translation>旋转维度占比</translation>
    </message>
    <message>
        <source>Patterns in the query and key weights suggest a head size of %1 (%2 of %3 comparisons agree, across %4 matrices). This is only an estimate.</source>
        <translation>query 和 key 权重中的规律表明头维度可能为 %1（%4 个矩阵的 %3 次比较中有 %2 次吻合）。这只是估计。</translation>
    </message>
    <message>
        <source>Reads several layers</source>
        <translation>读取多个层</translation>
    </message>
    <message>
        <source>Replace TARGET with the target&apos;s Hub name or folder.</source>
        <translation>请把 TARGET 替换为目标模型的 Hub 名称或文件夹。</translation>
    </message>
    <message>
        <source>Replace TARGET_FOLDER with the folder of the target&apos;s Hugging Face files.</source>
        <translation>请把 TARGET_FOLDER 替换为目标模型的 Hugging Face 文件所在的文件夹。</translation>
    </message>
    <message>
        <source>SGLang assumes that the target&apos;s hidden states are as wide as the drafter&apos;s, so it fails to load this fc.weight.</source>
        <translation>SGLang 假定目标模型的隐藏状态与草稿模型的一样宽，因此无法加载此 fc.weight。</translation>
    </message>
    <message>
        <source>SGLang cannot be configured to read layer 0 of this target.</source>
        <translation>无法通过配置让 SGLang 读取此目标模型的第 0 层。</translation>
    </message>
    <message>
        <source>SGLang refuses any id in target_layer_ids that is not below this number.</source>
        <translation>target_layer_ids 中只要有编号不小于此数，SGLang 就会拒绝。</translation>
    </message>
    <message>
        <source>Settled</source>
        <translation>已确定</translation>
    </message>
    <message>
        <source>Several model types have these tensor names, but the sizes are typical of this one.</source>
        <translation>有多种模型类型使用这些张量名，但这些尺寸是此类型的典型尺寸。</translation>
    </message>
    <message>
        <source>Some of those layers are missing, so later ones may be missing too.</source>
        <translation>其中有些层缺失，因此后面的层也可能缺失。</translation>
    </message>
    <message>
        <source>SpecForge and NeMo keep it in training_state.pt and dflash_meta.pt. speculators keeps it in run.yaml, with each number one higher.</source>
        <translation>SpecForge 和 NeMo 分别把它保存在 training_state.pt 和 dflash_meta.pt 中。speculators 把它保存在 run.yaml 中，且每个编号都大 1。</translation>
    </message>
    <message>
        <source>SpecForge keeps it in training_state.pt, speculators in run.yaml, and NeMo in dflash_meta.pt.</source>
        <translation>SpecForge 把它保存在 training_state.pt 中，speculators 保存在 run.yaml 中，NeMo 保存在 dflash_meta.pt 中。</translation>
    </message>
    <message>
        <source>Target hidden size</source>
        <translation>目标模型隐藏维度</translation>
    </message>
    <message>
        <source>Target layers read</source>
        <translation>读取的目标模型层</translation>
    </message>
    <message>
        <source>Target&apos;s layer count</source>
        <translation>目标模型层数</translation>
    </message>
    <message>
        <source>That drafter has the same shapes, and its name matches “%1”.</source>
        <translation>该草稿模型的形状相同，且名称与“%1”一致。</translation>
    </message>
    <message>
        <source>That drafter has the same shapes, and its target has the same sizes as yours.</source>
        <translation>该草稿模型的形状相同，且其目标模型与你的目标模型尺寸相同。</translation>
    </message>
    <message>
        <source>That target has several residual streams, so the inputs could also come from %1 layers, each %2 wide.</source>
        <translation>该目标模型有多条残差流，因此这些输入也可能来自 %1 个层，每个宽度为 %2。</translation>
    </message>
    <message>
        <source>The base of the rotary position embedding (RoPE).</source>
        <translation>旋转位置编码（RoPE）的基数。</translation>
    </message>
    <message>
        <source>The catalogue does not have this value for %1.</source>
        <translation>模型目录中没有 %1 的这个值。</translation>
    </message>
    <message>
        <source>The class %1 cannot load the tensors of this %2.</source>
        <translation>类 %1 无法加载此 %2 的张量。</translation>
    </message>
    <message>
        <source>The command cannot run as it is: %1 only stands for the target.</source>
        <translation>该命令不能直接运行：%1 只是目标模型的占位符。</translation>
    </message>
    <message>
        <source>The config has a sliding window. All 9 published drafters that mix layer types use full attention only in the last layer.</source>
        <translation>配置中有滑动窗口。混用两种层类型的 9 个已发布草稿模型，都只在最后一层使用全注意力。</translation>
    </message>
    <message>
        <source>The config sets %1 to %2, but the weights suggest %3.</source>
        <translation>配置把 %1 设为 %2，但从权重看应为 %3。</translation>
    </message>
    <message>
        <source>The copy must be on the same machine as the weights, and %1 is not.</source>
        <translation>副本必须与权重在同一台机器上，而 %1 不在。</translation>
    </message>
    <message>
        <source>The drafter fits the hidden size of %1. Nothing else about the pair is checked.</source>
        <translation>草稿模型与 %1 的隐藏维度相符。两者的其他方面未作检查。</translation>
    </message>
    <message>
        <source>The drafter gives the recorded answers a higher probability with %1. Tokens per step go from %2 to %3, which may be chance.</source>
        <translation>使用 %1 时，草稿模型给录制的回答的概率更高。每步 token 数从 %2 变为 %3，这可能只是偶然。</translation>
    </message>
    <message>
        <source>The drafter reads %1 target layers, but %2 has only %3. The engine fails at the first request.</source>
        <translation>草稿模型要读取 %1 个目标模型层，但 %2 只有 %3 层。引擎会在第一个请求时失败。</translation>
    </message>
    <message>
        <source>The drafter reads the hidden states of these target layers. If they are not the ones used in training, the server starts but accepts few drafts.</source>
        <translation>草稿模型读取目标模型这些层的隐藏状态。如果与训练时不同，服务器仍能启动，但接受的草稿很少。</translation>
    </message>
    <message>
        <source>The drafter&apos;s heads cannot be split over %1 GPUs.</source>
        <translation>草稿模型的注意力头无法均分到 %1 块 GPU 上。</translation>
    </message>
    <message>
        <source>The dtypes are %1.</source>
        <translation>数据类型有 %1。</translation>
    </message>
    <message>
        <source>The engine then silently reads its default target layers.</source>
        <translation>引擎会因此静默读取其默认的目标模型层。</translation>
    </message>
    <message>
        <source>The file names do not show which shards %1 should list.</source>
        <translation>从文件名看不出 %1 应当列出哪些分片。</translation>
    </message>
    <message>
        <source>The file was modified after that hash was recorded, so it may have been overwritten.</source>
        <translation>该文件在记录此哈希值之后被修改过，因此可能已被覆盖。</translation>
    </message>
    <message>
        <source>The layers after them are for multi-token prediction, and are not counted.</source>
        <translation>其后的层用于多 token 预测，不计入层数。</translation>
    </message>
    <message>
        <source>The mask token is chosen in training, and the shapes do not show it.</source>
        <translation>掩码 token 是训练时选定的，从形状中看不出来。</translation>
    </message>
    <message>
        <source>The model_type %1 needs other tensors. These are the tensors of %2.</source>
        <translation>model_type %1 需要的是其他张量。这些是 %2 的张量。</translation>
    </message>
    <message>
        <source>The name “%1” suggests %2, which was trained for %3, not for %4. A drafter runs with any target of the right sizes, but few of its drafts are accepted.</source>
        <translation>名称“%1”表明它可能是 %2，而后者是针对 %3 而不是 %4 训练的。只要尺寸相符，草稿模型就能搭配其他目标模型运行，但被接受的草稿很少。</translation>
    </message>
    <message>
        <source>The new folder must be on the same machine as the weights, but %1 is not on the machine of %2.</source>
        <translation>新文件夹必须与权重在同一台机器上，但 %1 不在 %2 所在的机器上。</translation>
    </message>
    <message>
        <source>The old config is kept as %1.</source>
        <translation>旧配置已保留为 %1。</translation>
    </message>
    <message>
        <source>The packed tensors do not show the bit width, so it is taken from the other modules.</source>
        <translation>从打包的张量中看不出位宽，因此位宽取自其他模块。</translation>
    </message>
    <message>
        <source>The packed tensors do not show the input width, so it is taken from a neighbouring tensor.</source>
        <translation>从打包的张量中看不出输入宽度，因此宽度取自相邻的张量。</translation>
    </message>
    <message>
        <source>The recorded texts have at most %1 tokens, too few to show the window size. Record longer texts.</source>
        <translation>录制的文本最长只有 %1 个 token，不足以测出窗口大小。请录制更长的文本。</translation>
    </message>
    <message>
        <source>The scales of %1 do not fit the shape of the quantised weights. No engine can load them.</source>
        <translation>%1 的缩放因子与量化权重的形状不符。没有引擎能加载它们。</translation>
    </message>
    <message>
        <source>The search found settings that give the recorded answers a higher probability, but fewer drafts are accepted with them, so nothing was changed.</source>
        <translation>搜索找到的设置能让录制的回答概率更高，但被接受的草稿更少，因此未作改动。</translation>
    </message>
    <message>
        <source>The shape proves only the product of these sizes, not each of them.</source>
        <translation>形状只能证实这些尺寸的乘积，不能证实各自的值。</translation>
    </message>
    <message>
        <source>The shapes do not show the block size. 2 of 4 published DSpark drafters use 7.</source>
        <translation>从形状中看不出块大小。4 个已发布的 DSpark 草稿模型中有 2 个使用 7。</translation>
    </message>
    <message>
        <source>The shapes do not show the block size. 24 of 39 published drafters use 16.</source>
        <translation>从形状中看不出块大小。39 个已发布草稿模型中有 24 个使用 16。</translation>
    </message>
    <message>
        <source>The shapes do not show the block size. 4 of 7 published DFlash 2 drafters use 8, and the others 16.</source>
        <translation>从形状中看不出块大小。7 个已发布的 DFlash 2 草稿模型中有 4 个使用 8，其余使用 16。</translation>
    </message>
    <message>
        <source>The shapes do not show this setting. DSpark is trained with true by default.</source>
        <translation>从形状中看不出此设置。DSpark 训练时默认为 true。</translation>
    </message>
    <message>
        <source>The shapes do not show this setting. EAGLE-3.1 turns it on together with fc_norm, which this drafter uses.</source>
        <translation>从形状中看不出此设置。EAGLE-3.1 会把它与 fc_norm 一起开启，而此草稿模型使用了后者。</translation>
    </message>
    <message>
        <source>The shapes do not show this setting. It is false in EAGLE&apos;s own code and in SpecForge, and true in both known RedHatAI drafters.</source>
        <translation>从形状中看不出此设置。EAGLE 自己的代码和 SpecForge 中为 false，两个已知的 RedHatAI 草稿模型中为 true。</translation>
    </message>
    <message>
        <source>The shapes do not show this setting. The speculators trainer turns it on together with norm_before_fc, which this drafter uses.</source>
        <translation>从形状中看不出此设置。speculators 训练程序会把它与 norm_before_fc 一起开启，而此草稿模型使用了后者。</translation>
    </message>
    <message>
        <source>The shapes do not show which layers use a sliding window. 13 of 15 comparable z-lab drafters use full attention in every layer.</source>
        <translation>从形状中看不出哪些层使用滑动窗口。z-lab 的 15 个同类草稿模型中，有 13 个每层都使用全注意力。</translation>
    </message>
    <message>
        <source>The shapes do not show which target layers the drafter reads. DeepSpec&apos;s EAGLE-3 reads five, spaced evenly from layer 1 to the third from last.</source>
        <translation>从形状中看不出草稿模型读取哪些目标模型层。DeepSpec 的 EAGLE-3 读取五层，从第 1 层到倒数第三层均匀选取。</translation>
    </message>
    <message>
        <source>The shapes do not show which target layers the drafter reads. Trainers and engines default to these: the second, the middle and the fourth from last.</source>
        <translation>从形状中看不出草稿模型读取哪些目标模型层。训练程序和引擎默认使用这几层：第二层、中间层和倒数第四层。</translation>
    </message>
    <message>
        <source>The shapes show how many target layers the drafter reads, but not which. 26 of 36 published drafters space them evenly from layer 1 to the third from last.</source>
        <translation>形状只能表明草稿模型读取几个目标模型层，不能表明是哪几层。36 个已发布草稿模型中有 26 个从第 1 层到倒数第三层均匀选取。</translation>
    </message>
    <message>
        <source>The speculators format cannot describe this %1.</source>
        <translation>speculators 格式无法描述此 %1。</translation>
    </message>
    <message>
        <source>The speculators trainer picks its mask token this way.</source>
        <translation>speculators 训练程序就是这样选择掩码 token 的。</translation>
    </message>
    <message>
        <source>The target has too few layers for the usual spacing, so these are spread over all its layers.</source>
        <translation>目标模型的层数太少，无法采用常见的间隔，因此这些层分布在它的全部层中。</translation>
    </message>
    <message>
        <source>The target layers whose outputs the drafter reads, counted from 0. They are also called taps.</source>
        <translation>草稿模型读取其输出的那些目标模型层，从 0 开始编号。也称为抽取层。</translation>
    </message>
    <message>
        <source>The texts are too short to show a window above %1 tokens, so causal layers were taken to be the sliding ones.</source>
        <translation>文本太短，测不出超过 %1 个 token 的窗口，因此把使用因果注意力的层视为滑动窗口层。</translation>
    </message>
    <message>
        <source>The token that fills the places in a block that the drafter is to predict.</source>
        <translation>用于填充块中待草稿模型预测的位置的 token。</translation>
    </message>
    <message>
        <source>The weights have changed since you last opened them.</source>
        <translation>自你上次打开以来，权重已发生变化。</translation>
    </message>
    <message>
        <source>The weights include a norm for each target layer that the drafter reads.</source>
        <translation>权重中，草稿模型读取的每个目标模型层都有一个归一化层。</translation>
    </message>
    <message>
        <source>The weights include input_norm, which normalises the input of fc.</source>
        <translation>权重中有 input_norm，它对 fc 的输入做归一化。</translation>
    </message>
    <message>
        <source>The width of each target layer&apos;s output that the drafter reads.</source>
        <translation>草稿模型读取的每个目标模型层的输出宽度。</translation>
    </message>
    <message>
        <source>The width of one attention head.</source>
        <translation>单个注意力头的宽度。</translation>
    </message>
    <message>
        <source>Their size is not known. Enter it, or choose the target&apos;s folder.</source>
        <translation>它们的大小未知。请输入大小，或选择目标模型的文件夹。</translation>
    </message>
    <message>
        <source>There is no SHA-256 to check %1 against, so a flipped bit there would go unnoticed.</source>
        <translation>没有可用于核对 %1 的 SHA-256，因此其中即使有比特翻转也无法发现。</translation>
    </message>
    <message>
        <source>These LoRA matrices differ in rank from the other half of their A/B pair: %1.</source>
        <translation>以下 LoRA 矩阵的秩与 A/B 对中的另一半不同：%1。</translation>
    </message>
    <message>
        <source>These LoRA matrices lack the other half of their A/B pair: %1. PEFT only warns, and leaves the missing half untrained.</source>
        <translation>以下 LoRA 矩阵缺少 A/B 对中的另一半：%1。PEFT 只会发出警告，缺少的那一半保持未训练状态。</translation>
    </message>
    <message>
        <source>They may come from aux_hidden_state_layer_ids, which counts one higher. Engines would then silently read each hidden state one layer too late.</source>
        <translation>它们可能来自 aux_hidden_state_layer_ids（其编号比此处大 1）。若是如此，引擎读取每个隐藏状态时都会晚一层，且不报错。</translation>
    </message>
    <message>
        <source>This %1 has unexpected tensors: %2.</source>
        <translation>此 %1 含有不应出现的张量：%2。</translation>
    </message>
    <message>
        <source>This EAGLE-3 drafter has no fc.weight to combine the target&apos;s hidden states. Engines fail, or run with random values in its place.</source>
        <translation>此 EAGLE-3 草稿模型没有用于合并目标模型隐藏状态的 fc.weight。引擎会失败，或用随机值代替它运行。</translation>
    </message>
    <message>
        <source>This checkpoint was identified as a published one, and this is its published value.</source>
        <translation>此检查点被识别为某个已发布的检查点，这是后者发布的值。</translation>
    </message>
    <message>
        <source>This is a DeepSpec config, and DeepSpec&apos;s drafters also predict from the block&apos;s first position.</source>
        <translation>这是 DeepSpec 的配置，而 DeepSpec 的草稿模型在块的第一个位置也做预测。</translation>
    </message>
    <message>
        <source>This is the number of extra layers with an eh_proj, which marks multi-token prediction.</source>
        <translation>这是带有 eh_proj 的额外层的数量，eh_proj 是多 token 预测的标志。</translation>
    </message>
    <message>
        <source>This is the number of layers with a dense MLP before the first layer with experts.</source>
        <translation>这是第一个带专家的层之前使用稠密 MLP 的层数。</translation>
    </message>
    <message>
        <source>This is the number of layers with no k_proj. It may be too low: some files store a k_proj that is not used.</source>
        <translation>这是没有 k_proj 的层数。它可能偏小：有些文件会存储并未使用的 k_proj。</translation>
    </message>
    <message>
        <source>This is the position of the first layer with full attention, counting from 1.</source>
        <translation>这是第一个全注意力层的位置，从 1 开始计数。</translation>
    </message>
    <message>
        <source>This reads %1.</source>
        <translation>此操作将读取 %1。</translation>
    </message>
    <message>
        <source>Three published drafters read evenly spaced target layers, starting at layer 5.</source>
        <translation>有三个已发布草稿模型从第 5 层起均匀读取目标模型的层。</translation>
    </message>
    <message>
        <source>Token %1 is an unused row of the embedding: the tokenizer never produces it.</source>
        <translation>Token %1 是嵌入矩阵中未使用的行：分词器不会产生它。</translation>
    </message>
    <message>
        <source>Use sliding window</source>
        <translation>启用滑动窗口</translation>
    </message>
    <message>
        <source>Values were not read. Tensors: %1 added, %2 removed, %3 changed in shape or dtype, %4 alike in both.</source>
        <translation>未读取数值。张量：新增 %1 个，删除 %2 个，形状或数据类型变化 %3 个，这两项均相同 %4 个。</translation>
    </message>
    <message>
        <source>Weights are split evenly. The cache is repeated where there are more GPUs than KV heads.</source>
        <translation>权重平均分配。GPU 数多于 KV 头数时，缓存会重复存放。</translation>
    </message>
    <message>
        <source>What was %1?</source>
        <translation>%1 当时的值是什么？</translation>
    </message>
    <message>
        <source>Whether a place in a block attends only to earlier places.</source>
        <translation>块中的某个位置是否只关注它之前的位置。</translation>
    </message>
    <message>
        <source>Whether the first place of a block, which holds the last accepted token, also predicts a token.</source>
        <translation>块的首位置（存放最后一个被接受的 token）是否也预测一个 token。</translation>
    </message>
    <message>
        <source>Which target model was it trained for?</source>
        <translation>它是针对哪个目标模型训练的？</translation>
    </message>
    <message>
        <source>With a Muse Glimmer target and DSpark, SGLang silently reads each hidden state one layer too early.</source>
        <translation>目标模型为 Muse Glimmer 且使用 DSpark 时，SGLang 读取每个隐藏状态都会早一层且不报错。</translation>
    </message>
    <message>
        <source>With a Muse Glimmer target and this class, SGLang silently reads each hidden state one layer too early. It reads the right layers with MuseGlimmerAssistantModel, which has the same code.</source>
        <translation>目标模型为 Muse Glimmer 且使用此类时，SGLang 读取每个隐藏状态都会早一层且不报错。使用代码相同的 MuseGlimmerAssistantModel 时，读取的层是正确的。</translation>
    </message>
    <message>
        <source>With block size %1 (%2), the drafter proposes %3 tokens per step. Engines take that number from the command, not from config.json.</source>
        <translation>块大小为 %1（%2）时，草稿模型每步提出 %3 个候选 token。引擎从启动命令而不是 config.json 中获取该数量。</translation>
    </message>
    <message>
        <source>Write it as in shape:4096x1024, with * for any size.</source>
        <translation>请按 shape:4096x1024 的形式书写，用 * 表示任意大小。</translation>
    </message>
    <message>
        <source>Your choices cannot be kept for next time.</source>
        <translation>无法把你的选择保留到下次。</translation>
    </message>
    <message>
        <source>Your earlier choices for this checkpoint were not restored.</source>
        <translation>未能恢复你先前对此检查点所做的选择。</translation>
    </message>
    <message>
        <source>Zeroed, NaN or infinite values make it impossible to tell whether %1 is a copy of %2.</source>
        <translation>由于存在被清零的值、NaN 或无穷大，无法判断 %1 是否为 %2 的副本。</translation>
    </message>
    <message>
        <source>estimate</source>
        <translation>估算</translation>
    </message>
    <message>
        <source>fc.weight shows only the number of target layers read × their width. Nearly every drafter has the same hidden size as its target.</source>
        <translation>fc.weight 只能表明读取的目标模型层数 × 其宽度。几乎所有草稿模型的隐藏维度都与目标模型相同。</translation>
    </message>
    <message>
        <source>fc.weight shows only the number of target layers read × their width. This width gives the usual number of layers.</source>
        <translation>fc.weight 只能表明读取的目标模型层数 × 其宽度。按此宽度可得到常见的层数。</translation>
    </message>
    <message>
        <source>fc.weight takes %1 inputs, which does not fit the layer outputs of %2, whose hidden size is %3. The engine fails with a shape error.</source>
        <translation>fc.weight 有 %1 个输入，与 %2 的层输出不符，后者的隐藏维度为 %3。引擎会因形状错误而失败。</translation>
    </message>
    <message>
        <source>fc.weight takes %1 inputs: the outputs of %2 layers of %3, each %4 wide.</source>
        <translation>fc.weight 有 %1 个输入，即 %3 的 %2 个层的输出，每个宽度为 %4。</translation>
    </message>
    <message>
        <source>input_activations, since the tensors show only static activation scales</source>
        <translation>input_activations，因为从张量中只能看出静态的激活缩放因子</translation>
    </message>
    <message>
        <source>it belongs to the %1 family, unlike this %2</source>
        <translation>它属于 %1 系列，与此 %2 不同</translation>
    </message>
    <message>
        <source>llama.cpp is not known to support target hidden states that differ in width from the drafter&apos;s.</source>
        <translation>尚不清楚 llama.cpp 是否支持宽度与草稿模型不同的目标模型隐藏状态。</translation>
    </message>
    <message>
        <source>llama.cpp&apos;s EAGLE-3 reads exactly three target layers.</source>
        <translation>llama.cpp 的 EAGLE-3 只能读取恰好三个目标模型层。</translation>
    </message>
    <message>
        <source>llama.cpp&apos;s converter does not support a separate norm for each target layer (fc_norm), and fails.</source>
        <translation>llama.cpp 的转换器不支持每个目标模型层各有一个归一化层（fc_norm），会转换失败。</translation>
    </message>
    <message>
        <source>max_position_embeddings is %1, below the target&apos;s %2. SGLang starts only with the environment variable that the launch command sets. vLLM raises the limit itself, but with YaRN it stops drafting at that length.</source>
        <translation>max_position_embeddings 为 %1，小于目标模型的 %2。SGLang 只有带上启动命令设置的环境变量才能启动。vLLM 会自行调高该上限，但使用 YaRN 时，到达该长度后就不再生成草稿。</translation>
    </message>
    <message>
        <source>target_layer_ids has %1 entries, but fc.weight is sized for %2 target layers.</source>
        <translation>target_layer_ids 有 %1 项，但 fc.weight 的尺寸对应 %2 个目标模型层。</translation>
    </message>
    <message>
        <source>target_layer_ids must be in ascending order, with no repeats: engines collect the hidden states in layer order.</source>
        <translation>target_layer_ids 必须按升序排列且不能重复：引擎按层的顺序收集隐藏状态。</translation>
    </message>
    <message>
        <source>the bit width of any projection whose input size is unknown, which was copied from the other modules</source>
        <translation>输入维度未知的投影的位宽，它取自其他模块</translation>
    </message>
    <message>
        <source>z-lab&apos;s transformers classes assume that the target&apos;s hidden states are as wide as the drafter&apos;s.</source>
        <translation>z-lab 的 transformers 类假定目标模型的隐藏状态与草稿模型的一样宽。</translation>
    </message>
    <message>
        <source>z-lab&apos;s transformers classes support only NeoX-style RoPE, not the interleaved kind.</source>
        <translation>z-lab 的 transformers 类只支持 NeoX 式 RoPE，不支持交错式。</translation>
    </message>
    <message>
        <source>“%1” is not a dtype.</source>
        <translation>“%1”不是数据类型。</translation>
    </message>
    <message>
        <source>“%1” is not a regular expression.</source>
        <translation>“%1”不是正则表达式。</translation>
    </message>
    <message>
        <source>“%1” is not a shape.</source>
        <translation>“%1”不是形状。</translation>
    </message>
    <message>
        <source>%1 was in use last time. It is on another machine, so choose it again to connect.</source>
        <translation>上次使用了 %1。它位于另一台机器上，请重新选择它以连接。</translation>
    </message>
    <message>
        <source>A path on the server cannot start with ~, since the command quotes it.</source>
        <translation>服务器上的路径不能以 ~ 开头，因为命令会给它加引号。</translation>
    </message>
    <message>
        <source>Choose a size that divides them.</source>
        <translation>请选择能整除该头数的大小。</translation>
    </message>
    <message>
        <source>It may not fit: it could need up to %1, and %2 can be used. The target&apos;s folder would give closer figures.</source>
        <translation>可能放不下：最多可能需要 %1，而可用的是 %2。选择目标模型的文件夹可得到更准确的数字。</translation>
    </message>
    <message>
        <source>One stretch of NaN or infinite values in %1 runs through %2 tensors: %3.</source>
        <translation>%1 中有一段连续的 NaN 或无穷大，贯穿 %2 个张量：%3。</translation>
    </message>
    <message>
        <source>One stretch of zeros in %1 runs through %2 tensors: %3.</source>
        <translation>%1 中有一段连续的零，贯穿 %2 个张量：%3。</translation>
    </message>
    <message>
        <source>Say whether this is a published drafter or your own, or measure it.</source>
        <translation>请指明这是已发布的草稿模型还是你自己的，或者进行测量。</translation>
    </message>
    <message>
        <source>The config&apos;s %1 cannot be checked, and would be wrong for %2, which has the same shapes.</source>
        <translation>配置中的 %1 无法检查，而对于形状相同的 %2，这些值是错误的。</translation>
    </message>
    <message>
        <source>The target&apos;s %1 heads cannot be split over %2 GPUs.</source>
        <translation>目标模型的 %1 个头无法分到 %2 个 GPU 上。</translation>
    </message>
    <message>
        <source>Write a range in ascending order, as in [1-3].</source>
        <translation>请按升序书写范围，例如 [1-3]。</translation>
    </message>
    <message>
        <source>Write the path in full.</source>
        <translation>请写出完整路径。</translation>
    </message>
    <message>
        <source>“%1” is not a glob.</source>
        <translation>“%1”不是有效的通配模式。</translation>
    </message>
    <message>
        <source>It should be %1.</source>
        <translation>它应为 %1。</translation>
    </message>
    <message>
        <source>These tensors hold NaN, infinity or only zeros: %1.</source>
        <translation>这些张量含有 NaN、无穷大或全为零：%1。</translation>
    </message>
    <message>
        <source>Those listed as alternatives draft as well as this one.</source>
        <translation>列出的备选值与此值效果相当。</translation>
    </message>
    <message>
        <source>Verify the weights, under Checks, to learn whether that is damage.</source>
        <translation>请在“检查”页验证权重，以确定这是否属于损坏。</translation>
    </message>
    <message>
        <source>%1 belongs to the model, but Shapewright copies such files only up to %2.</source>
        <translation>%1 属于该模型，但 Shapewright 只复制不超过 %2 的此类文件。</translation>
    </message>
    <message>
        <source>Another export began to write into %1, so this one stopped.</source>
        <translation>另一次导出已开始写入 %1，因此本次导出已停止。</translation>
    </message>
    <message>
        <source>Let the other export finish, or choose another folder.</source>
        <translation>请等待另一次导出完成，或选择其他文件夹。</translation>
    </message>
    <message>
        <source>Move it out of the folder, try again, and then copy it yourself.</source>
        <translation>请先把它移出该文件夹，重试后再自行复制。</translation>
    </message>
    <message>
        <source>No engine finds %1: they load only files whose name ends in .safetensors, in lower case.</source>
        <translation>引擎找不到 %1：它们只加载名称以小写 .safetensors 结尾的文件。</translation>
    </message>
    <message>
        <source>Rename it to model.safetensors, or export a bundle.</source>
        <translation>请将其重命名为 model.safetensors，或导出部署包。</translation>
    </message>
    <message>
        <source>%1 and %2 are saved as one storage.</source>
        <translation>%1 和 %2 保存在同一个存储区中。</translation>
    </message>
    <message>
        <source>%1 answers with the status %2 for %3.</source>
        <translation>%1 对 %3 返回状态码 %2。</translation>
    </message>
    <message>
        <source>%1 cannot be unpacked</source>
        <translation>无法解压 %1</translation>
    </message>
    <message>
        <source>%1 describes its tensors in more than %2 bytes, which is the limit.</source>
        <translation>%1 对张量的描述超过了 %2 字节的上限。</translation>
    </message>
    <message>
        <source>%1 does not exist, and is not in the Hugging Face cache.</source>
        <translation>%1 不存在，也不在 Hugging Face 缓存中。</translation>
    </message>
    <message>
        <source>%1 does not exist, or is private to others than the account of your token.</source>
        <translation>%1 不存在，或者是你的令牌所属账户无权访问的私有模型。</translation>
    </message>
    <message>
        <source>%1 does not fit its place</source>
        <translation>%1 超出了它所在的范围</translation>
    </message>
    <message>
        <source>%1 does not load %2, which is a GGUF drafter for %3.</source>
        <translation>%1 不能加载 %2，它是供 %3 使用的 GGUF 草稿模型。</translation>
    </message>
    <message>
        <source>%1 does not name a model with its owner.</source>
        <translation>%1 没有给出模型名及其所有者。</translation>
    </message>
    <message>
        <source>%1 does not set it, and this is the trainer&apos;s default.</source>
        <translation>%1 没有设置它，这是训练框架的默认值。</translation>
    </message>
    <message>
        <source>%1 does not start as a %2 file does.</source>
        <translation>%1 的开头与 %2 文件不符。</translation>
    </message>
    <message>
        <source>%1 gives %2 as %3.</source>
        <translation>%1 给出的 %2 是 %3。</translation>
    </message>
    <message>
        <source>%1 has %2 axes</source>
        <translation>%1 有 %2 个维度</translation>
    </message>
    <message>
        <source>%1 has %2 keys, and the limit is %3.</source>
        <translation>%1 有 %2 个键，而上限是 %3。</translation>
    </message>
    <message>
        <source>%1 has GGUF version %2, and Shapewright reads versions 2 and 3.</source>
        <translation>%1 的 GGUF 版本是 %2，而 Shapewright 只读取版本 2 和 3。</translation>
    </message>
    <message>
        <source>%1 has had too many requests from you.</source>
        <translation>你向 %1 发出的请求过多。</translation>
    </message>
    <message>
        <source>%1 has no revision %2.</source>
        <translation>%1 没有版本 %2。</translation>
    </message>
    <message>
        <source>%1 has tensors of types that llama.cpp does not know, with these ids: %2. Forks such as ik_llama.cpp have types of their own.</source>
        <translation>%1 含有 llama.cpp 不认识的张量类型，编号为：%2。ik_llama.cpp 等分支有自己的类型。</translation>
    </message>
    <message>
        <source>%1 has the architecture %2, which llama.cpp itself does not load. It is the dialect of %3.</source>
        <translation>%1 的架构是 %2，llama.cpp 本身不能加载。这是 %3 的写法。</translation>
    </message>
    <message>
        <source>%1 holds no weights that Shapewright reads.</source>
        <translation>%1 中没有 Shapewright 能读取的权重。</translation>
    </message>
    <message>
        <source>%1 holds tensors that are not plain arrays of a dtype that Shapewright knows: %2. They may be sparse, quantised by PyTorch, sharded, or on the meta device.</source>
        <translation>%1 中有些张量不是 Shapewright 已知数据类型的普通数组：%2。它们可能是稀疏的、经 PyTorch 量化的、分片的，或位于 meta 设备上。</translation>
    </message>
    <message>
        <source>%1 is a GGUF file for big-endian machines, which Shapewright does not read.</source>
        <translation>%1 是供大端机器使用的 GGUF 文件，Shapewright 不读取这种文件。</translation>
    </message>
    <message>
        <source>%1 is a GGUF file, and its converter may have changed its values, so Shapewright does not turn it into safetensors.</source>
        <translation>%1 是 GGUF 文件，转换器可能改动过其中的数值，因此 Shapewright 不会把它转成 safetensors。</translation>
    </message>
    <message>
        <source>%1 is a GGUF file, and needs no index.</source>
        <translation>%1 是 GGUF 文件，不需要索引。</translation>
    </message>
    <message>
        <source>%1 is a TorchScript program, which holds code with its weights. Shapewright does not read that format.</source>
        <translation>%1 是 TorchScript 程序，其中既有权重也有代码。Shapewright 不读取这种格式。</translation>
    </message>
    <message>
        <source>%1 is a ZIP archive, but not one that PyTorch wrote: it has no data.pkl.</source>
        <translation>%1 是 ZIP 压缩包，但不是 PyTorch 写出的：其中没有 data.pkl。</translation>
    </message>
    <message>
        <source>%1 is a distributed checkpoint of PyTorch, whose tensors are in pieces. Shapewright does not read that format.</source>
        <translation>%1 是 PyTorch 的分布式检查点，张量被拆成了多块。Shapewright 不读取这种格式。</translation>
    </message>
    <message>
        <source>%1 is a known model, but its files are neither here nor in the Hugging Face cache.</source>
        <translation>%1 是已知模型，但它的文件既不在这里，也不在 Hugging Face 缓存中。</translation>
    </message>
    <message>
        <source>%1 is compared under the names and shapes of its source. Converters store small tensors as F32.</source>
        <translation>%1 按其源模型的名称和形状进行比较。转换器会把小张量存为 F32。</translation>
    </message>
    <message>
        <source>%1 is cut short: it has %2 bytes, and lacks the directory with which a PyTorch file ends. torch.load fails on it.</source>
        <translation>%1 不完整：它有 %2 字节，缺少 PyTorch 文件末尾应有的目录。torch.load 加载它会失败。</translation>
    </message>
    <message>
        <source>%1 is gated, and the account of your token has not been granted access.</source>
        <translation>%1 是受限模型，你的令牌所属账户尚未获得访问权限。</translation>
    </message>
    <message>
        <source>%1 is gated: only users who have accepted its terms may read it, and no token was sent.</source>
        <translation>%1 是受限模型：只有接受其条款的用户才能读取，而这次请求没有携带令牌。</translation>
    </message>
    <message>
        <source>%1 is in the legacy format of PyTorch before 1.6, which Shapewright does not read.</source>
        <translation>%1 是 PyTorch 1.6 之前的旧格式，Shapewright 不读取这种格式。</translation>
    </message>
    <message>
        <source>%1 is not a %2 file: it is %3.</source>
        <translation>%1 不是 %2 文件：它是%3。</translation>
    </message>
    <message>
        <source>%1 is not a model, and Shapewright opens only models on the Hub.</source>
        <translation>%1 不是模型，而 Shapewright 只能打开 Hub 上的模型。</translation>
    </message>
    <message>
        <source>%1 is not in the Hugging Face cache, and offline mode is on.</source>
        <translation>%1 不在 Hugging Face 缓存中，且已开启离线模式。</translation>
    </message>
    <message>
        <source>%1 is not valid YAML.</source>
        <translation>%1 不是有效的 YAML。</translation>
    </message>
    <message>
        <source>%1 is open; beside it: %2.</source>
        <translation>已打开 %1；旁边还有：%2。</translation>
    </message>
    <message>
        <source>%1 is part %2 of %3 of a split model, and the files here are not its other parts. llama.cpp refuses it.</source>
        <translation>%1 是一个拆分模型的第 %2 部分（共 %3 部分），而这里的文件不是它的其余部分。llama.cpp 会拒绝加载。</translation>
    </message>
    <message>
        <source>%1 is private or does not exist. Without a token, the Hub does not say which.</source>
        <translation>%1 是私有的或不存在。没有令牌时，Hub 不会说明是哪种情况。</translation>
    </message>
    <message>
        <source>%1 keeps its RoPE scaling only as the tensor rope_freqs. This is the scaling of Llama 3.1; Llama 3.2 has a factor of 32.</source>
        <translation>%1 只以张量 rope_freqs 保存 RoPE 缩放。这里给出的是 Llama 3.1 的缩放；Llama 3.2 的系数是 32。</translation>
    </message>
    <message>
        <source>%1 lists more than %2 files or %3 pages, which is the limit.</source>
        <translation>%1 的列表超过了 %2 个文件或 %3 页的上限。</translation>
    </message>
    <message>
        <source>%1 must list %2 layers, each from 0 to %3.</source>
        <translation>%1 必须列出 %2 个层，每个都在 0 到 %3 之间。</translation>
    </message>
    <message>
        <source>%1 names code that torch.load would import and run: %2. With weights_only, as engines load it, torch refuses the file. Shapewright ran none of it.</source>
        <translation>%1 引用了 torch.load 会导入并运行的代码：%2。引擎加载时使用 weights_only，torch 会因此拒绝该文件。Shapewright 没有运行其中任何代码。</translation>
    </message>
    <message>
        <source>%1 redirects without end, or from HTTPS to plain HTTP.</source>
        <translation>%1 不停地重定向，或从 HTTPS 重定向到明文 HTTP。</translation>
    </message>
    <message>
        <source>%1 refuses your token, which is wrong or has expired.</source>
        <translation>%1 拒绝了你的令牌：令牌有误或已过期。</translation>
    </message>
    <message>
        <source>%1 sets a window, and gives no layer full attention.</source>
        <translation>%1 设置了窗口，且没有任何一层使用全注意力。</translation>
    </message>
    <message>
        <source>%1 sets no window.</source>
        <translation>%1 没有设置窗口。</translation>
    </message>
    <message>
        <source>%1 was saved on a big-endian machine, so its values cannot be read.</source>
        <translation>%1 是在大端机器上保存的，因此无法读取其数值。</translation>
    </message>
    <message>
        <source>%1 was zipped again with compression, so its values cannot be read.</source>
        <translation>%1 被重新压缩打包过，因此无法读取其数值。</translation>
    </message>
    <message>
        <source>A converter also writes this value where the config had none.</source>
        <translation>配置中没有此值时，转换器也会写入这个值。</translation>
    </message>
    <message>
        <source>A prediction layer is copied only into safetensors, and not from GGUF.</source>
        <translation>预测层只能复制到 safetensors 中，且不能取自 GGUF。</translation>
    </message>
    <message>
        <source>Ask for access on the model&apos;s page.</source>
        <translation>请在模型页面上申请访问权限。</translation>
    </message>
    <message>
        <source>Check HF_ENDPOINT and the proxy, or download the file and open that.</source>
        <translation>请检查 HF_ENDPOINT 和代理，或下载该文件后再打开。</translation>
    </message>
    <message>
        <source>Check HF_ENDPOINT and the proxy.</source>
        <translation>请检查 HF_ENDPOINT 和代理。</translation>
    </message>
    <message>
        <source>Check that your token may read this model, and that a mirror or a proxy allows it.</source>
        <translation>请确认你的令牌有权读取此模型，且镜像或代理允许访问。</translation>
    </message>
    <message>
        <source>Check the name.</source>
        <translation>请检查名称。</translation>
    </message>
    <message>
        <source>Check the network, HF_ENDPOINT and the proxy in https_proxy. A firewall must also allow the Hub&apos;s storage hosts.</source>
        <translation>请检查网络、HF_ENDPOINT 和 https_proxy 中的代理。防火墙还须放行 Hub 的存储主机。</translation>
    </message>
    <message>
        <source>Convert the model again with today&apos;s llama.cpp.</source>
        <translation>请用最新的 llama.cpp 重新转换模型。</translation>
    </message>
    <message>
        <source>Copy it again from the training run.</source>
        <translation>请从训练输出中重新复制它。</translation>
    </message>
    <message>
        <source>DeepSeek-V3.2</source>
        <translation>DeepSeek-V3.2</translation>
    </message>
    <message>
        <source>DeepSeek-V3.2-style language model</source>
        <translation>DeepSeek-V3.2 类语言模型</translation>
    </message>
    <message>
        <source>DeepSeek-V4 language model</source>
        <translation>DeepSeek-V4 语言模型</translation>
    </message>
    <message>
        <source>DeepSeek-V4-Flash</source>
        <translation>DeepSeek-V4-Flash</translation>
    </message>
    <message>
        <source>DeepSeek-V4-Pro</source>
        <translation>DeepSeek-V4-Pro</translation>
    </message>
    <message>
        <source>Do not load it with weights_only=False unless you trust it. A bundle holds only the tensors.</source>
        <translation>除非你信任它，否则不要用 weights_only=False 加载。部署包中只有张量。</translation>
    </message>
    <message>
        <source>Download %1 first.</source>
        <translation>请先下载 %1。</translation>
    </message>
    <message>
        <source>Download all the parts, and keep their names, which end as in -00001-of-00003.gguf.</source>
        <translation>请下载所有部分并保留原文件名，其结尾形如 -00001-of-00003.gguf。</translation>
    </message>
    <message>
        <source>Download or copy the file again.</source>
        <translation>请重新下载或复制该文件。</translation>
    </message>
    <message>
        <source>Download the files that you need, and open those.</source>
        <translation>请下载所需的文件后再打开。</translation>
    </message>
    <message>
        <source>Engines load a model from the Hub only if the top folder of its main branch has the weights and their config.json.</source>
        <translation>只有主分支的顶层文件夹中有权重及其 config.json 时，引擎才能从 Hub 加载模型。</translation>
    </message>
    <message>
        <source>Export a bundle first, or download the safetensors files.</source>
        <translation>请先导出部署包，或下载 safetensors 文件。</translation>
    </message>
    <message>
        <source>Export a bundle, which holds the drafter alone.</source>
        <translation>请导出部署包，其中只含草稿模型。</translation>
    </message>
    <message>
        <source>Export a bundle, which holds them as safetensors.</source>
        <translation>请导出部署包，其中的权重是 safetensors 格式。</translation>
    </message>
    <message>
        <source>Export a config for the weights that it was made from, and convert them again.</source>
        <translation>请为它的源权重导出配置，然后重新转换。</translation>
    </message>
    <message>
        <source>For llama.cpp, convert the drafter&apos;s safetensors with llama.cpp&apos;s own converter.</source>
        <translation>要用于 llama.cpp，请用 llama.cpp 自带的转换器转换草稿模型的 safetensors。</translation>
    </message>
    <message>
        <source>GGUF model (%1)</source>
        <translation>GGUF 模型（%1）</translation>
    </message>
    <message>
        <source>GLM-5</source>
        <translation>GLM-5</translation>
    </message>
    <message>
        <source>GLM-5.2</source>
        <translation>GLM-5.2</translation>
    </message>
    <message>
        <source>Gemma 4 12B</source>
        <translation>Gemma 4 12B</translation>
    </message>
    <message>
        <source>Gemma 4 unified multimodal language model</source>
        <translation>Gemma 4 unified 多模态语言模型</translation>
    </message>
    <message>
        <source>Get a complete copy of the weights, or convert them again with the right config.</source>
        <translation>请获取完整的权重，或用正确的配置重新转换。</translation>
    </message>
    <message>
        <source>Give a branch, a tag or a commit of it.</source>
        <translation>请给出它的某个分支、标签或提交。</translation>
    </message>
    <message>
        <source>Give it a name that ends in .gguf.</source>
        <translation>请把它改成以 .gguf 结尾的名称。</translation>
    </message>
    <message>
        <source>If it is a PyTorch file, give it a name that ends in .bin.</source>
        <translation>如果它是 PyTorch 文件，请把它改成以 .bin 结尾的名称。</translation>
    </message>
    <message>
        <source>If you mean it, set the value yourself and export. Otherwise use the recorded one.</source>
        <translation>如果确实要用这个值，请自行设置后导出；否则请使用记录中的值。</translation>
    </message>
    <message>
        <source>If you trust it, save its weights: torch.save(torch.jit.load(FILE).state_dict(), NEW).</source>
        <translation>如果你信任它，请保存其权重：torch.save(torch.jit.load(FILE).state_dict(), NEW)。</translation>
    </message>
    <message>
        <source>In %1, %2 is %3.</source>
        <translation>在 %1 中，%2 是 %3。</translation>
    </message>
    <message>
        <source>In %1, the offset or the size of %2 is wrong. llama.cpp refuses it.</source>
        <translation>在 %1 中，%2 的偏移或大小有误。llama.cpp 会拒绝加载。</translation>
    </message>
    <message>
        <source>In %1, the storage of %2 is missing or too small. torch.load fails on it.</source>
        <translation>在 %1 中，%2 的存储区缺失或太小。torch.load 加载它会失败。</translation>
    </message>
    <message>
        <source>Install curl.</source>
        <translation>请安装 curl。</translation>
    </message>
    <message>
        <source>It follows from the header of %1.</source>
        <translation>由 %1 的文件头得出。</translation>
    </message>
    <message>
        <source>It holds %1, which is a trainer&apos;s state or of another format. Download the safetensors files.</source>
        <translation>其中有 %1，它是训练状态或其他格式的文件。请下载 safetensors 文件。</translation>
    </message>
    <message>
        <source>It was converted from %1.</source>
        <translation>它由 %1 转换而来。</translation>
    </message>
    <message>
        <source>Its layers compress their cache over several tokens, which is not estimated.</source>
        <translation>它的各层会跨多个 token 压缩缓存，对此不作估算。</translation>
    </message>
    <message>
        <source>Join it with “python -m torch.distributed.checkpoint.format_utils dcp_to_torch FOLDER model.pt”, and open model.pt.</source>
        <translation>请用“python -m torch.distributed.checkpoint.format_utils dcp_to_torch FOLDER model.pt”合并，再打开 model.pt。</translation>
    </message>
    <message>
        <source>Kimi-K2.5 multimodal language model</source>
        <translation>Kimi-K2.5 多模态语言模型</translation>
    </message>
    <message>
        <source>Kimi-K2.5</source>
        <translation>Kimi-K2.5</translation>
    </message>
    <message>
        <source>LFM2 MoE language model</source>
        <translation>LFM2 MoE 语言模型</translation>
    </message>
    <message>
        <source>LFM2 language model</source>
        <translation>LFM2 语言模型</translation>
    </message>
    <message>
        <source>LFM2.5-1.2B</source>
        <translation>LFM2.5-1.2B</translation>
    </message>
    <message>
        <source>LFM2.5-8B-A1B</source>
        <translation>LFM2.5-8B-A1B</translation>
    </message>
    <message>
        <source>Llama 4 Maverick</source>
        <translation>Llama 4 Maverick</translation>
    </message>
    <message>
        <source>Llama 4 Scout</source>
        <translation>Llama 4 Scout</translation>
    </message>
    <message>
        <source>Llama 4 language model</source>
        <translation>Llama 4 语言模型</translation>
    </message>
    <message>
        <source>Llama 4 multimodal language model</source>
        <translation>Llama 4 多模态语言模型</translation>
    </message>
    <message>
        <source>Mistral 3 multimodal language model</source>
        <translation>Mistral 3 多模态语言模型</translation>
    </message>
    <message>
        <source>Mistral 4 language model</source>
        <translation>Mistral 4 语言模型</translation>
    </message>
    <message>
        <source>Mistral 4 multimodal language model</source>
        <translation>Mistral 4 多模态语言模型</translation>
    </message>
    <message>
        <source>Mistral Small 3.1</source>
        <translation>Mistral Small 3.1</translation>
    </message>
    <message>
        <source>Mistral Small 4</source>
        <translation>Mistral Small 4</translation>
    </message>
    <message>
        <source>Muse Glimmer 30B</source>
        <translation>Muse Glimmer 30B</translation>
    </message>
    <message>
        <source>Muse Glimmer multimodal language model</source>
        <translation>Muse Glimmer 多模态语言模型</translation>
    </message>
    <message>
        <source>Name a file to open another set.</source>
        <translation>要打开另一组，请指定其中一个文件。</translation>
    </message>
    <message>
        <source>Nemotron 3 Nano</source>
        <translation>Nemotron 3 Nano</translation>
    </message>
    <message>
        <source>Nemotron 3 Super</source>
        <translation>Nemotron 3 Super</translation>
    </message>
    <message>
        <source>Nemotron-H language model</source>
        <translation>Nemotron-H 语言模型</translation>
    </message>
    <message>
        <source>Nemotron-H-56B</source>
        <translation>Nemotron-H-56B</translation>
    </message>
    <message>
        <source>No answer came from %1: %2</source>
        <translation>%1 没有响应：%2</translation>
    </message>
    <message>
        <source>No engine finds the weights in %1, since they are saved under %2.</source>
        <translation>%1 中的权重保存在 %2 之下，任何引擎都找不到。</translation>
    </message>
    <message>
        <source>Not every engine finds %1: a PyTorch file should be named pytorch_model.bin.</source>
        <translation>并非所有引擎都能找到 %1：PyTorch 文件应命名为 pytorch_model.bin。</translation>
    </message>
    <message>
        <source>Open a safetensors, PyTorch or GGUF file, or the folder that holds one.</source>
        <translation>请打开 safetensors、PyTorch 或 GGUF 文件，或包含这类文件的文件夹。</translation>
    </message>
    <message>
        <source>Qwen3-VL MoE multimodal language model</source>
        <translation>Qwen3-VL MoE 多模态语言模型</translation>
    </message>
    <message>
        <source>Qwen3-VL multimodal language model</source>
        <translation>Qwen3-VL 多模态语言模型</translation>
    </message>
    <message>
        <source>Qwen3-VL-30B-A3B</source>
        <translation>Qwen3-VL-30B-A3B</translation>
    </message>
    <message>
        <source>Qwen3-VL-4B</source>
        <translation>Qwen3-VL-4B</translation>
    </message>
    <message>
        <source>Qwen3-VL-8B</source>
        <translation>Qwen3-VL-8B</translation>
    </message>
    <message>
        <source>Read from %1, where %2 is %3.</source>
        <translation>读自 %1，其中 %2 是 %3。</translation>
    </message>
    <message>
        <source>Read from config.json, a GGUF header or a trainer&apos;s record.</source>
        <translation>读自 config.json、GGUF 文件头或训练记录。</translation>
    </message>
    <message>
        <source>Reading from the Hub needs the program curl, which cannot be started: %1.</source>
        <translation>从 Hub 读取需要 curl 程序，但无法启动它：%1。</translation>
    </message>
    <message>
        <source>Recording runs the target, and the weights of %1 are not on this machine.</source>
        <translation>录制需要运行目标模型，而 %1 的权重不在本机上。</translation>
    </message>
    <message>
        <source>Recording runs the target, so give the folder that holds its weights, or its name if it is in the Hugging Face cache.</source>
        <translation>录制需要运行目标模型，因此请给出其权重所在的文件夹；如果它在 Hugging Face 缓存中，也可以给出名称。</translation>
    </message>
    <message>
        <source>Run “hf auth login”, or set HF_TOKEN.</source>
        <translation>请运行“hf auth login”，或设置 HF_TOKEN。</translation>
    </message>
    <message>
        <source>Run “hf download %1”, and then give its name without hf://.</source>
        <translation>请运行“hf download %1”，然后给出不带 hf:// 的名称。</translation>
    </message>
    <message>
        <source>Save it again with a recent PyTorch: torch.save(torch.load(FILE, weights_only=True), NEW).</source>
        <translation>请用较新的 PyTorch 重新保存：torch.save(torch.load(FILE, weights_only=True), NEW)。</translation>
    </message>
    <message>
        <source>Save it again, with a name of its own for each tensor.</source>
        <translation>请重新保存，并为每个张量取一个不同的名称。</translation>
    </message>
    <message>
        <source>Save only the model&apos;s state_dict, in more shards if it is large.</source>
        <translation>请只保存模型的 state_dict；如果很大，请分成更多分片。</translation>
    </message>
    <message>
        <source>Save the model&apos;s full state_dict, with ordinary tensors.</source>
        <translation>请用普通张量保存模型完整的 state_dict。</translation>
    </message>
    <message>
        <source>Serve it with llama.cpp, or start from the weights that it was made from.</source>
        <translation>请用 llama.cpp 部署它，或改用它的源权重。</translation>
    </message>
    <message>
        <source>Serve it with that program, or start from the weights that it was made from.</source>
        <translation>请用该程序部署它，或改用它的源权重。</translation>
    </message>
    <message>
        <source>Shapewright cannot run a GGUF drafter with a reduced vocabulary.</source>
        <translation>Shapewright 不能运行使用缩减词表的 GGUF 草稿模型。</translation>
    </message>
    <message>
        <source>Tensors for multi-token prediction are stored. Published models count them as one layer.</source>
        <translation>存有用于多 token 预测的张量。已发布的模型把它们计为一层。</translation>
    </message>
    <message>
        <source>That file counts the layers one higher.</source>
        <translation>该文件的层编号比这里大一。</translation>
    </message>
    <message>
        <source>The Hub lists the SHA-256 of %1 for this file.</source>
        <translation>Hub 为此文件列出的 SHA-256 与 %1 的相同。</translation>
    </message>
    <message>
        <source>The archive %1 is damaged: %2.</source>
        <translation>压缩包 %1 已损坏：%2。</translation>
    </message>
    <message>
        <source>The converter adds 1 to the norms, stores -exp(A_log), and may reorder the value heads of linear attention.</source>
        <translation>转换器会给归一化权重加 1，存储 -exp(A_log)，还可能重排线性注意力的值头。</translation>
    </message>
    <message>
        <source>The converter adds 1 to the norms.</source>
        <translation>转换器会给归一化权重加 1。</translation>
    </message>
    <message>
        <source>The converter interleaves the rows of q_proj and k_proj within each head, and turns the offsets in d2t into token ids.</source>
        <translation>转换器会在每个头内交错排列 q_proj 和 k_proj 的行，并把 d2t 中的偏移转成 token ID。</translation>
    </message>
    <message>
        <source>The converter interleaves the rows of q_proj and k_proj within each head.</source>
        <translation>转换器会在每个头内交错排列 q_proj 和 k_proj 的行。</translation>
    </message>
    <message>
        <source>The converter turns the offsets in d2t into token ids. If RoPE is not NeoX-style, it also reorders the rows of q_proj, k_proj and their norms.</source>
        <translation>转换器会把 d2t 中的偏移转成 token ID。如果 RoPE 不是 NeoX 风格，它还会重排 q_proj、k_proj 及其归一化权重的行。</translation>
    </message>
    <message>
        <source>The drafter is saved with its target, under %1, where engines do not look.</source>
        <translation>草稿模型与目标模型保存在一起，位于 %1 之下，引擎不会到那里查找。</translation>
    </message>
    <message>
        <source>The experts take the hidden state as it is, with no projection.</source>
        <translation>专家直接接收隐藏状态，不经过投影。</translation>
    </message>
    <message>
        <source>The folder holds more than one set of weights. %1 is open; beside it: %2. Engines that load every file of a folder would mix them.</source>
        <translation>该文件夹中有不止一组权重。已打开 %1；旁边还有：%2。会加载文件夹中全部文件的引擎会把它们混在一起。</translation>
    </message>
    <message>
        <source>The header of %1 is damaged near byte %2: %3. llama.cpp refuses it.</source>
        <translation>%1 的文件头在第 %2 字节附近损坏：%3。llama.cpp 会拒绝加载。</translation>
    </message>
    <message>
        <source>The pickle in %1 cannot be read past byte %2. It is damaged, or in a text protocol, and torch.load may still run code from it.</source>
        <translation>%1 中的 pickle 在第 %2 字节之后无法读取。它已损坏或使用了文本协议，torch.load 仍可能运行其中的代码。</translation>
    </message>
    <message>
        <source>The pickle in %1 is past the limits: it has more than %2 steps or %3 levels, or it repeats its parts too often.</source>
        <translation>%1 中的 pickle 超出了限制：超过 %2 步或 %3 层嵌套，或者重复引用的次数过多。</translation>
    </message>
    <message>
        <source>The server does not send parts of %1, only all %2 of it, so nothing was read.</source>
        <translation>服务器不支持分段发送 %1，只能发送全部 %2，因此没有读取任何内容。</translation>
    </message>
    <message>
        <source>The shapes give only groups × state size.</source>
        <translation>形状只能给出“组数 × 状态维度”。</translation>
    </message>
    <message>
        <source>The shapes give only height × width. In every published model the two are equal.</source>
        <translation>形状只能给出“高 × 宽”。在所有已发布的模型中，两者相等。</translation>
    </message>
    <message>
        <source>The tensors of %1 repeat their values: they have %2, which is more than %3 times the file.</source>
        <translation>%1 的张量重复使用数值：共有 %2，超过文件大小的 %3 倍。</translation>
    </message>
    <message>
        <source>The tensors of each layer show its kind.</source>
        <translation>每一层的张量表明了该层的类型。</translation>
    </message>
    <message>
        <source>The tensors show only how many there are. These are evenly spaced.</source>
        <translation>张量只能表明其数量。这里的值是等间距选取的。</translation>
    </message>
    <message>
        <source>The trainer that wrote %1 always gives the drafter its target&apos;s value.</source>
        <translation>写出 %1 的训练框架总是让草稿模型沿用目标模型的值。</translation>
    </message>
    <message>
        <source>The trainer&apos;s record %1 cannot be read, so its settings are not used.</source>
        <translation>无法读取训练记录 %1，因此没有使用其中的设置。</translation>
    </message>
    <message>
        <source>The values of %1 are not read.</source>
        <translation>没有读取 %1 的数值。</translation>
    </message>
    <message>
        <source>The values of %1 are not read: Shapewright cannot decode its dtype, %2.</source>
        <translation>没有读取 %1 的数值：Shapewright 无法解码其数据类型 %2。</translation>
    </message>
    <message>
        <source>The values of %1 have changed since %2 was saved: they do not give the checksum that the archive states. torch.load does not check it.</source>
        <translation>%1 的数值在 %2 保存之后发生了变化：算出的校验和与压缩包中记录的不符。torch.load 不检查这一点。</translation>
    </message>
    <message>
        <source>The values of %1 of the %2 tensors give the checksums that the archive states.</source>
        <translation>%2 个张量中，有 %1 个的校验和与压缩包中记录的一致。</translation>
    </message>
    <message>
        <source>The weights are saved under %1, where engines do not look.</source>
        <translation>权重保存在 %1 之下，引擎不会到那里查找。</translation>
    </message>
    <message>
        <source>The weights in the subfolder %1 are open.</source>
        <translation>已打开子文件夹 %1 中的权重。</translation>
    </message>
    <message>
        <source>The weights were written as safetensors (%1).</source>
        <translation>权重已写为 safetensors（%1）。</translation>
    </message>
    <message>
        <source>These biases are not stored.</source>
        <translation>未存储这些偏置。</translation>
    </message>
    <message>
        <source>These biases are stored.</source>
        <translation>存有这些偏置。</translation>
    </message>
    <message>
        <source>To open others, give their own folder.</source>
        <translation>要打开其他权重，请给出它们所在的文件夹。</translation>
    </message>
    <message>
        <source>To read it from the Hub, write hf://%1.</source>
        <translation>要从 Hub 读取，请写成 hf://%1。</translation>
    </message>
    <message>
        <source>Try again in %1 seconds.</source>
        <translation>请在 %1 秒后重试。</translation>
    </message>
    <message>
        <source>Try again in five minutes.</source>
        <translation>请在五分钟后重试。</translation>
    </message>
    <message>
        <source>Try again later.</source>
        <translation>请稍后重试。</translation>
    </message>
    <message>
        <source>Unset HF_HUB_OFFLINE and TRANSFORMERS_OFFLINE to read it from the Hub.</source>
        <translation>要从 Hub 读取，请取消设置 HF_HUB_OFFLINE 和 TRANSFORMERS_OFFLINE。</translation>
    </message>
    <message>
        <source>Use the program that made the file, or quantise the model again with llama.cpp.</source>
        <translation>请使用生成该文件的程序，或用 llama.cpp 重新量化模型。</translation>
    </message>
    <message>
        <source>What %1 answers for %2 is not what the Hub would.</source>
        <translation>%1 对 %2 的响应与 Hub 应有的响应不符。</translation>
    </message>
    <message>
        <source>With a token, the limits are higher.</source>
        <translation>使用令牌时限额更高。</translation>
    </message>
    <message>
        <source>With the config&apos;s block_ keys, intermediate_size %1 does not give the stored MLP width, %2.</source>
        <translation>按配置中以 block_ 开头的键计算，intermediate_size %1 得不出所存储的 MLP 宽度 %2。</translation>
    </message>
    <message>
        <source>With these keys together, the MLP has the stored width.</source>
        <translation>这些键合在一起，使 MLP 具有所存储的宽度。</translation>
    </message>
    <message>
        <source>Write hf://owner/name, with @revision and /path after it if need be, or paste the address of the model&apos;s page.</source>
        <translation>请写成 hf://owner/name，必要时在后面加上 @revision 和 /path；也可以粘贴模型页面的地址。</translation>
    </message>
    <message>
        <source>a value has the unknown type %1</source>
        <translation>某个值的类型 %1 未知</translation>
    </message>
    <message>
        <source>general.alignment is not a power of two</source>
        <translation>general.alignment 不是 2 的幂</translation>
    </message>
    <message>
        <source>it has two entries named %1</source>
        <translation>其中有两个名为 %1 的条目</translation>
    </message>
    <message>
        <source>its directory cannot be read</source>
        <translation>无法读取其目录</translation>
    </message>
    <message>
        <source>its directory lies outside the file</source>
        <translation>其目录位于文件之外</translation>
    </message>
    <message>
        <source>its list of tensors does not give its checksum</source>
        <translation>其张量列表与校验和不符</translation>
    </message>
    <message>
        <source>llama.cpp needs none: the settings are in the file&apos;s header.</source>
        <translation>llama.cpp 不需要它：设置都在文件头中。</translation>
    </message>
    <message>
        <source>llama.cpp takes every other setting from the file&apos;s header, whatever you have set.</source>
        <translation>无论你如何设置，llama.cpp 都从文件头读取其余所有设置。</translation>
    </message>
    <message>
        <source>llama.cpp then fails to load it.</source>
        <translation>llama.cpp 因此无法加载它。</translation>
    </message>
    <message>
        <source>llama.cpp then runs it with no mask token, and almost no draft is accepted.</source>
        <translation>llama.cpp 因此会在没有掩码 token 的情况下运行它，几乎没有草稿会被接受。</translation>
    </message>
    <message>
        <source>no entry starts at byte %1</source>
        <translation>第 %1 字节处没有条目开始</translation>
    </message>
    <message>
        <source>the key “%1” is empty or repeated</source>
        <translation>键“%1”为空或重复</translation>
    </message>
    <message>
        <source>the size of %1 does not fit in 64 bits</source>
        <translation>%1 的大小超出 64 位的范围</translation>
    </message>
    <message>
        <source>transformers&apos; defaults for Ministral 3</source>
        <translation>transformers 为 Ministral 3 设定的默认值</translation>
    </message>
    <message>
        <source>%1 holds only settings or a vocabulary, and no weights.</source>
        <translation>%1 只有设置或词表，没有权重。</translation>
    </message>
    <message>
        <source>%1 holds the weights under the names that loaders expect. Tensors: %2 (%3).</source>
        <translation>%1 中的权重已使用加载器所需的名称。张量：%2 个（%3）。</translation>
    </message>
    <message>
        <source>%1 was saved with pickle protocol %2. With weights_only, as engines load it, torch refuses the file.</source>
        <translation>%1 以 pickle 协议 %2 保存。引擎以 weights_only 方式加载，此时 torch 会拒绝该文件。</translation>
    </message>
    <message>
        <source>Export a bundle, which has one.</source>
        <translation>请导出部署包，其中带有配置。</translation>
    </message>
    <message>
        <source>Export a bundle, which holds the weights as safetensors.</source>
        <translation>请导出部署包，其中的权重为 safetensors 格式。</translation>
    </message>
    <message>
        <source>Give the GGUF file of the whole model.</source>
        <translation>请提供完整模型的 GGUF 文件。</translation>
    </message>
    <message>
        <source>HF_ENDPOINT does not start with https:// or http://.</source>
        <translation>HF_ENDPOINT 未以 https:// 或 http:// 开头。</translation>
    </message>
    <message>
        <source>If you need them, save them in a file of their own: torch.save(torch.load(FILE)[KEY], NEW).</source>
        <translation>如果需要它们，请另存为单独的文件：torch.save(torch.load(FILE)[KEY], NEW)。</translation>
    </message>
    <message>
        <source>Leave out the part before the @.</source>
        <translation>请去掉 @ 之前的部分。</translation>
    </message>
    <message>
        <source>Shapewright does not read this format, so it did not check it.</source>
        <translation>Shapewright 不读取这种格式，因此未作检查。</translation>
    </message>
    <message>
        <source>The address holds a user name or a token, which Shapewright does not use.</source>
        <translation>地址中含有用户名或访问令牌，Shapewright 不使用它们。</translation>
    </message>
    <message>
        <source>The config.json here is the target&apos;s, and the drafter has none.</source>
        <translation>这里的 config.json 属于目标模型，草稿模型没有配置。</translation>
    </message>
    <message>
        <source>The target&apos;s tensors in the same files do not.</source>
        <translation>同一文件中目标模型的张量不计入。</translation>
    </message>
    <message>
        <source>The tensors under %1 may be weights too. They are left out, also of a bundle.</source>
        <translation>%1 下的张量也可能是权重。它们已被略去，部署包中也不包含。</translation>
    </message>
    <message>
        <source>The trainer&apos;s state under %1 is left out.</source>
        <translation>%1 下的训练器状态已被略去。</translation>
    </message>
    <message>
        <source>There are errors: settle them before you launch.</source>
        <translation>存在错误：请先解决再启动。</translation>
    </message>
    <message>
        <source>What arrived of %1 does not have the SHA-256 that the Hub lists.</source>
        <translation>收到的 %1 与 Hub 列出的 SHA-256 不符。</translation>
    </message>
    <message>
        <source>Write it as https://%1.</source>
        <translation>请写成 https://%1。</translation>
    </message>
    <message>
        <source>llama.cpp always runs the architecture of %1 with SiLU.</source>
        <translation>llama.cpp 始终以 SiLU 运行 %1 的架构。</translation>
    </message>
    <message>
        <source>llama.cpp gives experts to every layer of the architecture of %1.</source>
        <translation>llama.cpp 为 %1 的架构的每一层都配置专家。</translation>
    </message>
    <message>
        <source>The weights are copied from %1.</source>
        <translation>权重将从 %1 复制。</translation>
    </message>
    <message>
        <source>The weights are linked where the disk allows it, and copied otherwise.</source>
        <translation>磁盘支持时以链接方式放入权重，否则复制权重。</translation>
    </message>
    <message>
        <source>The weights are written anew as safetensors (%1).</source>
        <translation>权重将重新写为 safetensors 格式（%1）。</translation>
    </message>
</context>
<context>
    <name>sw::BarChart</name>
    <message>
        <source>From %1 to %2: %L3</source>
        <translation>%1 至 %2：%L3</translation>
    </message>
    <message>
        <source>Tap %1 (set to layer %2)</source>
        <translation>抽取层 %1（设为第 %2 层）</translation>
    </message>
    <message>
        <source>Tap %1</source>
        <translation>抽取层 %1</translation>
    </message>
    <message>
        <source>%1: root mean square %2</source>
        <translation>%1：均方根 %2</translation>
    </message>
</context>
<context>
    <name>sw::CachedModelList</name>
    <message>
        <source>In your Hugging Face cache</source>
        <translation>Hugging Face 缓存中的模型</translation>
    </message>
</context>
<context>
    <name>sw::ChecksPage</name>
    <message>
        <source>Fix All</source>
        <translation>全部修复</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>Selected finding</source>
        <translation>所选诊断</translation>
    </message>
    <message>
        <source>Nothing to report</source>
        <translation>没有需要报告的内容</translation>
    </message>
    <message>
        <source>The checks that were run found no fault.</source>
        <translation>已执行的检查未发现问题。</translation>
    </message>
    <message>
        <source>Copy the Report</source>
        <translation>复制报告</translation>
    </message>
    <message>
        <source>1 error</source>
        <translation>1 个错误</translation>
    </message>
    <message>
        <source>%L1 errors</source>
        <translation>%L1 个错误</translation>
    </message>
    <message>
        <source>1 warning</source>
        <translation>1 个警告</translation>
    </message>
    <message>
        <source>%L1 warnings</source>
        <translation>%L1 个警告</translation>
    </message>
    <message>
        <source>1 missing value</source>
        <translation>1 个缺失值</translation>
    </message>
    <message>
        <source>%L1 missing values</source>
        <translation>%L1 个缺失值</translation>
    </message>
    <message>
        <source>No errors or warnings</source>
        <translation>没有错误或警告</translation>
    </message>
</context>
<context>
    <name>sw::ComparePage</name>
    <message>
        <source>Compare V&amp;alues</source>
        <translation>比较数值(&amp;A)</translation>
    </message>
    <message>
        <source>Compare with another checkpoint</source>
        <translation>与另一个检查点比较</translation>
    </message>
    <message>
        <source>See which tensors were added, removed or changed, layer by layer, and which config keys differ. Only headers are read at first.</source>
        <translation>逐层查看哪些张量被新增、删除或更改，以及哪些配置键不同。起初只读取文件头。</translation>
    </message>
    <message>
        <source>Comparing</source>
        <translation>正在比较</translation>
    </message>
    <message>
        <source>A file, a model folder, or a recent one from the list</source>
        <translation>文件、模型文件夹，或列表中最近打开的一项</translation>
    </message>
    <message>
        <source>Compare &amp;with</source>
        <translation>比较对象(&amp;W)</translation>
    </message>
    <message>
        <source>File…</source>
        <translation>文件…</translation>
    </message>
    <message>
        <source>Folder…</source>
        <translation>文件夹…</translation>
    </message>
    <message>
        <source>Choose the other checkpoint</source>
        <translation>选择另一个检查点</translation>
    </message>
    <message>
        <source>Differences</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Go ahead</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Layer %1. Tensors that differ: %2.</source>
        <translation>第 %1 层。有差异的张量：%2 个。</translation>
    </message>
    <message>
        <source>Its values moved by %1%.</source>
        <translation>它的数值变化了 %1%。</translation>
    </message>
    <message>
        <source>How far each layer&apos;s values moved, as a share of their size. Red marks NaN or infinity.</source>
        <translation>各层数值的变化幅度，以占其自身大小的比例表示。红色表示 NaN 或无穷大。</translation>
    </message>
    <message>
        <source>Tensors that differ in each layer</source>
        <translation>各层中有差异的张量</translation>
    </message>
</context>
<context>
    <name>sw::ComparisonModel</name>
    <message>
        <source>config</source>
        <translation>配置</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Tensors</source>
        <translation>张量</translation>
    </message>
    <message>
        <source>This → other</source>
        <translation>当前 → 对方</translation>
    </message>
    <message>
        <source>Largest difference</source>
        <translation>最大差值</translation>
    </message>
    <message>
        <source>Lowest cosine</source>
        <translation>最低余弦相似度</translation>
    </message>
</context>
<context>
    <name>sw::ConfigPage</name>
    <message>
        <source>Differences only</source>
        <translation>仅显示差异</translation>
    </message>
    <message>
        <source>Fix all</source>
        <translation>全部修复</translation>
    </message>
    <message>
        <source>This &amp;is</source>
        <translation>这是(&amp;I)</translation>
    </message>
</context>
<context>
    <name>sw::ConfigPreview</name>
    <message>
        <source>config.json, as it would be exported</source>
        <translation>config.json 导出预览</translation>
    </message>
</context>
<context>
    <name>sw::CopyableTreeView</name>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>Copy &amp;Name</source>
        <translation>复制名称(&amp;N)</translation>
    </message>
</context>
<context>
    <name>sw::Document</name>
    <message>
        <source>Set %1</source>
        <translation>设置 %1</translation>
    </message>
    <message>
        <source>Reset %1</source>
        <translation>重置 %1</translation>
    </message>
    <message>
        <source>Fix the config</source>
        <translation>修复配置</translation>
    </message>
    <message>
        <source>Fix %1</source>
        <translation>修复 %1</translation>
    </message>
    <message>
        <source>Audit the exported config</source>
        <translation>审查导出的配置</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Export a folder…</source>
        <translation>导出文件夹…</translation>
    </message>
    <message>
        <source>Name the target</source>
        <translation>指定目标模型</translation>
    </message>
    <message>
        <source>Rebuild the index…</source>
        <translation>重建索引…</translation>
    </message>
    <message>
        <source>Copy without the wrappers…</source>
        <translation>去掉包装名并复制…</translation>
    </message>
    <message>
        <source>Use the measured values</source>
        <translation>使用实测值</translation>
    </message>
    <message>
        <source>Use %1</source>
        <translation>使用 %1</translation>
    </message>
    <message>
        <source>Choose the engine</source>
        <translation>选择引擎</translation>
    </message>
    <message>
        <source>Open %1</source>
        <translation>打开 %1</translation>
    </message>
    <message>
        <source>Show field</source>
        <translation>定位字段</translation>
    </message>
    <message>
        <source>Show tensor</source>
        <translation>定位张量</translation>
    </message>
    <message>
        <source>Discard the edits</source>
        <translation>放弃编辑</translation>
    </message>
    <message>
        <source>Fix all</source>
        <translation>全部修复</translation>
    </message>
    <message>
        <source>: %1%, %2 left</source>
        <translation>：%1%，剩余 %2</translation>
    </message>
    <message>
        <source>Say which it is</source>
        <translation>指明是哪一个</translation>
    </message>
    <message>
        <source>Accept the exported repairs</source>
        <translation>接受已导出的修复</translation>
    </message>
</context>
<context>
    <name>sw::DocumentTab</name>
    <message>
        <source>%1 has changed on disk. Reloading keeps your edits.</source>
        <translation>磁盘上的 %1 已更改。重新加载会保留你的编辑。</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>重新加载</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>%1 (example)</source>
        <translation>%1（示例）</translation>
    </message>
    <message>
        <source>Connect and Open</source>
        <translation>连接并打开</translation>
    </message>
    <message>
        <source>This is on another machine</source>
        <translation>它位于另一台机器上</translation>
    </message>
    <message>
        <source>Your edits from last time are back. They have not been exported yet.</source>
        <translation>已恢复你上次的编辑。这些编辑尚未导出。</translation>
    </message>
    <message>
        <source>Reset all fields</source>
        <translation>重置所有字段</translation>
    </message>
    <message>
        <source>Copied config.json.</source>
        <translation>已复制 config.json。</translation>
    </message>
    <message>
        <source>Copied the shapewright-cli command that exports with these choices.</source>
        <translation>已复制按这些选择进行导出的 shapewright-cli 命令。</translation>
    </message>
    <message>
        <source>Copied the questions. Send them to whoever trained the model.</source>
        <translation>已复制问题。请把它们发给模型的训练者。</translation>
    </message>
    <message>
        <source>Choose the config to audit</source>
        <translation>选择要审查的配置</translation>
    </message>
    <message>
        <source>Ignore the config</source>
        <translation>忽略配置</translation>
    </message>
    <message>
        <source>Choose another drafter&apos;s config</source>
        <translation>选择另一个草稿模型的配置</translation>
    </message>
    <message>
        <source>Choose the target model</source>
        <translation>选择目标模型</translation>
    </message>
    <message>
        <source>Where are the weights of %1?</source>
        <translation>%1 的权重在哪里？</translation>
    </message>
    <message>
        <source>Open the Folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Open the Copy</source>
        <translation>打开副本</translation>
    </message>
    <message>
        <source>With that change this cannot be %1, so its config is no longer checked against the published one.</source>
        <translation>这样修改后，它不可能是 %1，因此不再对照已发布的配置进行检查。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
</context>
<context>
    <name>sw::ExportDialog</name>
    <message>
        <source>&amp;config.json alone</source>
        <translation>仅 config.json(&amp;C)</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Native: for every engine</source>
        <translation>原生：适用于所有引擎</translation>
    </message>
    <message>
        <source>Speculators: for vLLM and the speculators library</source>
        <translation>Speculators：适用于 vLLM 和 speculators 库</translation>
    </message>
    <message>
        <source>Choose the format</source>
        <translation>选择格式</translation>
    </message>
    <message>
        <source>Remaining guesses</source>
        <translation>剩余的猜测值</translation>
    </message>
    <message>
        <source>A path on this computer, or [user@]host:/path</source>
        <translation>本机路径，或 [user@]host:/path</translation>
    </message>
    <message>
        <source>What will happen</source>
        <translation>将要执行的操作</translation>
    </message>
    <message>
        <source>&amp;Browse…</source>
        <translation>浏览(&amp;B)…</translation>
    </message>
    <message>
        <source>Write</source>
        <translation>写入</translation>
    </message>
    <message>
        <source>F&amp;ormat</source>
        <translation>格式(&amp;O)</translation>
    </message>
    <message>
        <source>Export to</source>
        <translation>导出到</translation>
    </message>
    <message>
        <source>Co&amp;nnect</source>
        <translation>连接(&amp;N)</translation>
    </message>
    <message>
        <source>Try &amp;again</source>
        <translation>重试(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Replace</source>
        <translation>替换(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Export</source>
        <translation>导出(&amp;E)</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Nothing can be exported yet.</source>
        <translation>目前还无法导出。</translation>
    </message>
    <message>
        <source>Checking the destination…</source>
        <translation>正在检查保存位置…</translation>
    </message>
    <message>
        <source>Writes %1.</source>
        <translation>将写入 %1。</translation>
    </message>
    <message>
        <source>That folder holds other weights, which engines would load too. A folder ready to launch avoids this.</source>
        <translation>该文件夹中还有其他权重，引擎会把它们一并加载。导出为可直接启动的文件夹可以避免此问题。</translation>
    </message>
    <message>
        <source>(absent)</source>
        <translation>（无）</translation>
    </message>
    <message>
        <source>This is on another machine. Connect to check it; nothing is written yet.</source>
        <translation>该位置在另一台机器上。请先连接以进行检查；目前尚未写入任何内容。</translation>
    </message>
    <message>
        <source>&lt;b&gt;Replaces&lt;/b&gt; %1, which is empty.</source>
        <translation>将&lt;b&gt;替换&lt;/b&gt; %1，它是空文件。</translation>
    </message>
    <message>
        <source>%1 already has these values.</source>
        <translation>%1 已经含有这些值。</translation>
    </message>
    <message>
        <source>&amp;Destination</source>
        <translation>保存位置(&amp;D)</translation>
    </message>
    <message>
        <source>If one is wrong, the server starts but gains less speed.</source>
        <translation>如果其中有误，服务器仍能启动，但加速效果会变差。</translation>
    </message>
    <message>
        <source>If one is wrong, the model loads but writes worse text.</source>
        <translation>如果其中有误，模型仍能加载，但生成的文本会变差。</translation>
    </message>
    <message>
        <source>The export leaves errors that it cannot repair.</source>
        <translation>导出后仍会留有无法修复的错误。</translation>
    </message>
    <message>
        <source>1 value still needs you.</source>
        <translation>仍有 1 个值需要你处理。</translation>
    </message>
    <message>
        <source>%1 values still need you.</source>
        <translation>仍有 %1 个值需要你处理。</translation>
    </message>
    <message>
        <source>Unchecked: Shapewright does not know this variant.</source>
        <translation>未检查：Shapewright 不认识此变体。</translation>
    </message>
    <message>
        <source>Ready. Every value that matters is known.</source>
        <translation>已就绪。所有重要的值均已知。</translation>
    </message>
    <message>
        <source>Confirm</source>
        <translation>确认</translation>
    </message>
    <message>
        <source>&lt;b&gt;Replaces&lt;/b&gt; %1, and keeps the old one beside it as a .bak file.</source>
        <translation>将&lt;b&gt;替换&lt;/b&gt; %1，旧文件以 .bak 文件的形式保留在旁边。</translation>
    </message>
    <message>
        <source>Also changed, with no effect on engines: %1.</source>
        <translation>以下内容也有更改，但对引擎没有影响：%1。</translation>
    </message>
    <message>
        <source>A &amp;folder ready to launch, with the weights (a bundle)</source>
        <translation>可直接启动的文件夹，包含权重（部署包）(&amp;F)</translation>
    </message>
</context>
<context>
    <name>sw::FieldEditor</name>
    <message>
        <source>needs a value</source>
        <translation>需要填写</translation>
    </message>
    <message>
        <source>not set</source>
        <translation>未设置</translation>
    </message>
    <message>
        <source>Layer %1 has a sliding window: click for full attention</source>
        <translation>第 %1 层使用滑动窗口（S）：单击改为全注意力</translation>
    </message>
    <message>
        <source>Layer %1 has full attention: click for a sliding window</source>
        <translation>第 %1 层使用全注意力（F）：单击改为滑动窗口</translation>
    </message>
    <message>
        <source>choose</source>
        <translation>请选择</translation>
    </message>
    <message>
        <source>Target layer %1: click to read it in place of the nearest one</source>
        <translation>目标模型第 %1 层：单击改为读取此层，替换最近的一层</translation>
    </message>
</context>
<context>
    <name>sw::FieldInspector</name>
    <message>
        <source>Inspector</source>
        <translation>详情面板</translation>
    </message>
    <message>
        <source>What is wrong</source>
        <translation>问题所在</translation>
    </message>
    <message>
        <source>Why this value</source>
        <translation>取值依据</translation>
    </message>
    <message>
        <source>Other values</source>
        <translation>其他取值</translation>
    </message>
    <message>
        <source>If it is wrong</source>
        <translation>如果有误</translation>
    </message>
    <message>
        <source>How to be sure</source>
        <translation>如何确定</translation>
    </message>
    <message>
        <source>Good to know</source>
        <translation>补充说明</translation>
    </message>
    <message>
        <source>Select a field to see how its value is known, or a tensor to see what its shape means.</source>
        <translation>选择一个字段，查看其值的依据；或选择一个张量，查看其形状的含义。</translation>
    </message>
    <message>
        <source>Show tensors (%L1)</source>
        <translation>显示张量（%L1）</translation>
    </message>
    <message>
        <source>Use %1</source>
        <translation>使用 %1</translation>
    </message>
    <message>
        <source>and %L1 more</source>
        <translation>及另外 %L1 项</translation>
    </message>
    <message>
        <source>Name the target.</source>
        <translation>请指定目标模型。</translation>
    </message>
    <message>
        <source>Measure it.</source>
        <translation>测量该值。</translation>
    </message>
    <message>
        <source>Ask whoever trained it.</source>
        <translation>请询问它的训练者。</translation>
    </message>
</context>
<context>
    <name>sw::FieldRow</name>
    <message>
        <source>Reset %1</source>
        <translation>重置 %1</translation>
    </message>
    <message>
        <source>Confirm</source>
        <translation>确认</translation>
    </message>
    <message>
        <source>Confirm %1</source>
        <translation>确认 %1</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>Fix %1</source>
        <translation>修复 %1</translation>
    </message>
    <message>
        <source>Keep it</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>I know that %1 is right</source>
        <translation>我确定 %1 是正确的</translation>
    </message>
    <message>
        <source>several values</source>
        <translation>多个值</translation>
    </message>
</context>
<context>
    <name>sw::FieldTable</name>
    <message>
        <source>The config agrees with all that was inferred.</source>
        <translation>配置与所有推断结果一致。</translation>
    </message>
    <message>
        <source>Field</source>
        <translation>字段</translation>
    </message>
    <message>
        <source>Inferred config</source>
        <translation>推断的配置</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>参数量</translation>
    </message>
    <message>
        <source>The inferred config is what is known without any config.json. The parameters are what an export writes.</source>
        <translation>“推断的配置”是不借助任何 config.json 就能得知的内容。“参数”是导出时写入的内容。</translation>
    </message>
    <message>
        <source>target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Choose the target</source>
        <translation>选择目标模型</translation>
    </message>
    <message>
        <source>Which model does it draft for? Start here: it settles several values below.</source>
        <translation>它为哪个模型生成草稿？请从这里开始：这样可确定下面的几个值。</translation>
    </message>
    <message>
        <source>Copy questions for the trainer</source>
        <translation>复制要问训练者的问题</translation>
    </message>
    <message>
        <source>In %1</source>
        <translation>%1 中的值</translation>
    </message>
    <message>
        <source>all done</source>
        <translation>全部完成</translation>
    </message>
    <message>
        <source>%1 of %2 left</source>
        <translation>剩余 %1 项，共 %2 项</translation>
    </message>
</context>
<context>
    <name>sw::FileInfoView</name>
    <message>
        <source>Files and metadata</source>
        <translation>文件与元数据</translation>
    </message>
    <message>
        <source>and %L1 more</source>
        <translation>及另外 %L1 项</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Metadata</source>
        <translation>元数据</translation>
    </message>
    <message>
        <source>Files in %1</source>
        <translation>%1 中的文件</translation>
    </message>
    <message>
        <source>Other checkpoints in the folder</source>
        <translation>文件夹中的其他检查点</translation>
    </message>
</context>
<context>
    <name>sw::FindingsModel</name>
    <message>
        <source>(absent)</source>
        <translation>（无）</translation>
    </message>
    <message>
        <source>fixed</source>
        <translation>已修复</translation>
    </message>
    <message>
        <source>error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>needs you</source>
        <translation>需要你处理</translation>
    </message>
    <message>
        <source>note</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>What</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Is</source>
        <translation>当前值</translation>
    </message>
    <message>
        <source>Should be</source>
        <translation>应为</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>修复</translation>
    </message>
</context>
<context>
    <name>sw::FitPanel</name>
    <message>
        <source>Will it fit?</source>
        <translation>显存够用吗？</translation>
    </message>
    <message>
        <source>GiB a GPU</source>
        <translation>每块 GPU 显存（GiB）</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPU 数</translation>
    </message>
    <message>
        <source>Context, tokens</source>
        <translation>上下文（token 数）</translation>
    </message>
    <message>
        <source>Requests at once</source>
        <translation>并发请求数</translation>
    </message>
    <message>
        <source>KV cache dtype</source>
        <translation>KV 缓存数据类型</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Target weights, GiB</source>
        <translation>目标模型权重（GiB）</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>KV cache</source>
        <translation>KV 缓存</translation>
    </message>
    <message>
        <source>Drafter weights</source>
        <translation>草稿模型权重</translation>
    </message>
    <message>
        <source>Drafter KV cache</source>
        <translation>草稿模型 KV 缓存</translation>
    </message>
    <message>
        <source>Target weights</source>
        <translation>目标模型权重</translation>
    </message>
    <message>
        <source>Target KV cache</source>
        <translation>目标模型 KV 缓存</translation>
    </message>
</context>
<context>
    <name>sw::FolderModel</name>
    <message>
        <source>A link to %1</source>
        <translation>指向 %1 的链接</translation>
    </message>
    <message>
        <source>Broken link</source>
        <translation>失效的链接</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Modified</source>
        <translation>修改时间</translation>
    </message>
</context>
<context>
    <name>sw::HeaderBar</name>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Open the target in a tab</source>
        <translation>在标签页中打开目标模型</translation>
    </message>
    <message>
        <source>Whose rules the checks, the export and the launch command follow</source>
        <translation>检查、导出和启动命令遵循哪个引擎的规则</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Choose the engine</source>
        <translation>选择引擎</translation>
    </message>
    <message>
        <source>Tar&amp;get</source>
        <translation>目标模型(&amp;G)</translation>
    </message>
    <message>
        <source>E&amp;ngine</source>
        <translation>引擎(&amp;N)</translation>
    </message>
    <message>
        <source>%1, your own</source>
        <translation>%1（你自己训练的）</translation>
    </message>
    <message>
        <source>%1, not a known one</source>
        <translation>%1（非已知模型）</translation>
    </message>
</context>
<context>
    <name>sw::HeatMap</name>
    <message>
        <source>Heat map</source>
        <translation>热力图</translation>
    </message>
    <message>
        <source>To spare the network, detail is read only when you zoom in further.</source>
        <translation>为节省网络流量，继续放大后才会读取细节。</translation>
    </message>
    <message>
        <source>Rows %1–%2, columns %3–%4.</source>
        <translation>第 %1–%2 行，第 %3–%4 列。</translation>
    </message>
</context>
<context>
    <name>sw::HubDialog</name>
    <message>
        <source>&amp;Open</source>
        <translation>打开(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Model name, or the address of its page or of one of its files</source>
        <translation>模型名称，或其页面、某个文件的地址(&amp;M)</translation>
    </message>
    <message>
        <source>Only the headers and the JSON files are read, not the weights. A gated or private model needs the token of “hf auth login” or HF_TOKEN.</source>
        <translation>只读取文件头和 JSON 文件，不读取权重。受限或私有模型需要“hf auth login”或 HF_TOKEN 提供的令牌。</translation>
    </message>
    <message>
        <source>Write owner/name, with @revision after it if need be.</source>
        <translation>请写成 owner/name，必要时在后面加上 @revision。</translation>
    </message>
</context>
<context>
    <name>sw::IdentityBox</name>
    <message>
        <source>A published drafter&apos;s values are used only if this is that drafter. The same shapes do not prove it.</source>
        <translation>只有当这就是某个已发布的草稿模型时，才会使用它的值。仅凭形状相同不能证实这一点。</translation>
    </message>
    <message>
        <source>whatever its name suggests</source>
        <translation>根据名称判断</translation>
    </message>
    <message>
        <source>%1, by its name</source>
        <translation>%1（根据名称判断）</translation>
    </message>
    <message>
        <source>not a known drafter</source>
        <translation>不是已知的草稿模型</translation>
    </message>
    <message>
        <source>not identified: published, or your own?</source>
        <translation>未识别：是已发布的，还是你自己训练的？</translation>
    </message>
    <message>
        <source>my own training run</source>
        <translation>我自己训练的模型</translation>
    </message>
    <message>
        <source>like %1</source>
        <translation>类似 %1</translation>
    </message>
    <message>
        <source>like another drafter, whose config I have…</source>
        <translation>类似另一个草稿模型，我有它的配置…</translation>
    </message>
    <message>
        <source>Choose the checkpoint</source>
        <translation>选择检查点</translation>
    </message>
</context>
<context>
    <name>sw::LaunchPage</name>
    <message>
        <source>Copy the Command</source>
        <translation>复制命令</translation>
    </message>
    <message>
        <source>Save as a Script…</source>
        <translation>另存为脚本…</translation>
    </message>
    <message>
        <source>Before you launch</source>
        <translation>启动之前</translation>
    </message>
    <message>
        <source>Launch command</source>
        <translation>启动命令</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>The same folder as here</source>
        <translation>与此处相同的文件夹</translation>
    </message>
    <message>
        <source>The same name or folder as here</source>
        <translation>与此处相同的名称或文件夹</translation>
    </message>
    <message>
        <source>Serve with</source>
        <translation>部署引擎</translation>
    </message>
    <message>
        <source>Tensor-&amp;parallel size</source>
        <translation>张量并行数(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Drafter on the server</source>
        <translation>服务器上的草稿模型(&amp;D)</translation>
    </message>
    <message>
        <source>Target on the &amp;server</source>
        <translation>服务器上的目标模型(&amp;S)</translation>
    </message>
    <message>
        <source>Save the launch script</source>
        <translation>保存启动脚本</translation>
    </message>
    <message>
        <source>The shapewright-cli command that exports with the same target and edits</source>
        <translation>使用相同目标模型和编辑进行导出的 shapewright-cli 命令</translation>
    </message>
    <message>
        <source>Choose the engine</source>
        <translation>选择引擎</translation>
    </message>
    <message>
        <source>Choose the target</source>
        <translation>选择目标模型</translation>
    </message>
    <message>
        <source>There are errors: settle them and export before you launch.</source>
        <translation>存在错误：请先解决并导出，然后再启动。</translation>
    </message>
    <message>
        <source>Export before you launch.</source>
        <translation>请先导出，再启动。</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Copy the Export as a CLI Command</source>
        <translation>将导出复制为 CLI 命令</translation>
    </message>
    <message>
        <source>Choose the target&apos;s folder</source>
        <translation>选择目标模型的文件夹</translation>
    </message>
    <message>
        <source>%1 needs the weights and config.json in a folder of their own.</source>
        <translation>%1 要求权重和 config.json 位于单独的文件夹中。</translation>
    </message>
    <message>
        <source>Export a folder…</source>
        <translation>导出文件夹…</translation>
    </message>
</context>
<context>
    <name>sw::Loader</name>
    <message>
        <source>Choose the target</source>
        <translation>选择目标模型</translation>
    </message>
    <message>
        <source>Open a config</source>
        <translation>打开配置</translation>
    </message>
    <message>
        <source>Use a template</source>
        <translation>使用模板</translation>
    </message>
</context>
<context>
    <name>sw::LoadingPage</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Reading %1</source>
        <translation>正在读取 %1</translation>
    </message>
</context>
<context>
    <name>sw::MainWindow</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>Open a checkpoint</source>
        <translation>打开检查点</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>Open &amp;Folder…</source>
        <translation>打开文件夹(&amp;F)…</translation>
    </message>
    <message>
        <source>Open Re&amp;mote…</source>
        <translation>打开远程文件(&amp;M)…</translation>
    </message>
    <message>
        <source>Open E&amp;xample</source>
        <translation>打开示例(&amp;X)</translation>
    </message>
    <message>
        <source>The tensor list of z-lab/Qwen3.6-27B-DFlash, with no weights</source>
        <translation>z-lab/Qwen3.6-27B-DFlash 的张量列表，不含权重</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Clear</source>
        <translation>清空(&amp;C)</translation>
    </message>
    <message>
        <source>Re&amp;load</source>
        <translation>重新加载(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Close</source>
        <translation>关闭(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>撤销(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>重做(&amp;R)</translation>
    </message>
    <message>
        <source>Reset &amp;All Fields</source>
        <translation>重置所有字段(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Copy config.json</source>
        <translation>复制 config.json(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Filter Tensors</source>
        <translation>筛选张量(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;System Theme</source>
        <translation>跟随系统主题(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Light Theme</source>
        <translation>浅色主题(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Dark Theme</source>
        <translation>深色主题(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Tools</source>
        <translation>工具(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Audit a Config…</source>
        <translation>审查配置(&amp;A)…</translation>
    </message>
    <message>
        <source>Audit a R&amp;emote Config…</source>
        <translation>审查远程配置(&amp;E)…</translation>
    </message>
    <message>
        <source>&amp;Ignore the Config</source>
        <translation>忽略配置(&amp;I)</translation>
    </message>
    <message>
        <source>Use a Config as &amp;Template…</source>
        <translation>以配置为模板(&amp;T)…</translation>
    </message>
    <message>
        <source>Target from a &amp;Config…</source>
        <translation>从配置指定目标模型(&amp;C)…</translation>
    </message>
    <message>
        <source>Target from a &amp;Folder…</source>
        <translation>从文件夹指定目标模型(&amp;F)…</translation>
    </message>
    <message>
        <source>Target from a &amp;Remote Host…</source>
        <translation>从远程主机指定目标模型(&amp;R)…</translation>
    </message>
    <message>
        <source>Re&amp;build the Index…</source>
        <translation>重建索引(&amp;B)…</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;About Shapewright</source>
        <translation>关于 Shapewright(&amp;A)</translation>
    </message>
    <message>
        <source>About Shapewright</source>
        <translation>关于 Shapewright</translation>
    </message>
    <message>
        <source>Copy &amp;Without the Wrappers…</source>
        <translation>去掉包装名并复制(&amp;W)…</translation>
    </message>
    <message>
        <source>New tab</source>
        <translation>新建标签页</translation>
    </message>
    <message>
        <source>New &amp;Tab</source>
        <translation>新建标签页(&amp;T)</translation>
    </message>
    <message>
        <source>Open the Tar&amp;get</source>
        <translation>打开目标模型(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Export…</source>
        <translation>导出(&amp;E)…</translation>
    </message>
    <message>
        <source>Export a Folder Ready to L&amp;aunch…</source>
        <translation>导出可直接启动的文件夹(&amp;A)…</translation>
    </message>
    <message>
        <source>Fi&amp;x All</source>
        <translation>全部修复(&amp;X)</translation>
    </message>
    <message>
        <source>Copy as C&amp;LI Command</source>
        <translation>复制为 CLI 命令(&amp;L)</translation>
    </message>
    <message>
        <source>Copy &amp;Questions for the Trainer</source>
        <translation>复制要问训练者的问题(&amp;Q)</translation>
    </message>
    <message>
        <source>Show &amp;config.json</source>
        <translation>显示 config.json(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Next Tab</source>
        <translation>下一个标签页(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Previous Tab</source>
        <translation>上一个标签页(&amp;P)</translation>
    </message>
    <message>
        <source>I&amp;nspect Values…</source>
        <translation>查看数值(&amp;N)…</translation>
    </message>
    <message>
        <source>&amp;Verify the Weights</source>
        <translation>校验权重(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>手册(&amp;M)</translation>
    </message>
    <message>
        <source>Open from &amp;Hub…</source>
        <translation>从 Hub 打开(&amp;H)…</translation>
    </message>
    <message>
        <source>Open from the Hub</source>
        <translation>从 Hub 打开</translation>
    </message>
    <message>
        <source>Target from the &amp;Hub…</source>
        <translation>从 Hub 选择目标模型(&amp;H)…</translation>
    </message>
    <message>
        <source>&lt;h3&gt;Shapewright %1&lt;/h3&gt;&lt;p&gt;An explorer for model checkpoints, under the MIT licence. It uses Qt %2.&lt;/p&gt;</source>
        <translation>&lt;h3&gt;Shapewright %1&lt;/h3&gt;&lt;p&gt;模型检查点浏览器，采用 MIT 许可证。使用 Qt %2。&lt;/p&gt;</translation>
    </message>
</context>
<context>
    <name>sw::Manual</name>
    <message>
        <source>Shapewright Manual</source>
        <translation>Shapewright 手册</translation>
    </message>
    <message>
        <source>&amp;Back</source>
        <translation>后退(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Contents</source>
        <translation>目录(&amp;C)</translation>
    </message>
</context>
<context>
    <name>sw::MeasurePage</name>
    <message>
        <source>This drafter cannot be measured</source>
        <translation>无法测量此草稿模型</translation>
    </message>
    <message>
        <source>Record the Target…</source>
        <translation>录制目标模型…</translation>
    </message>
    <message>
        <source>Open a Recording…</source>
        <translation>打开录制文件…</translation>
    </message>
    <message>
        <source>Find the values by running the drafter</source>
        <translation>通过运行草稿模型找出取值</translation>
    </message>
    <message>
        <source>A drafter predicts best with the values that it was trained with. Shapewright records the target&apos;s answers once, then tries values against that recording and says how many tokens a step each gains.

Recording needs the target&apos;s weights, and a Python with torch and transformers.</source>
        <translation>草稿模型使用训练时的取值，预测效果最好。Shapewright 先录制一次目标模型的回答，再用该录制文件尝试各种取值，并给出每种取值每步能得到多少个 token。

录制需要目标模型的权重，以及装有 torch 和 transformers 的 Python。</translation>
    </message>
    <message>
        <source>Open another…</source>
        <translation>打开另一个…</translation>
    </message>
    <message>
        <source>Record again…</source>
        <translation>重新录制…</translation>
    </message>
    <message>
        <source>&amp;Search for the Values</source>
        <translation>搜索取值(&amp;S)</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Choose the recording</source>
        <translation>选择录制文件</translation>
    </message>
    <message>
        <source>%1, a recording of %2</source>
        <translation>%1，%2 的录制文件</translation>
    </message>
    <message>
        <source>No recording yet</source>
        <translation>尚无录制文件</translation>
    </message>
    <message>
        <source>Replace it</source>
        <translation>替换它</translation>
    </message>
    <message>
        <source>Any change to a value is measured at once.</source>
        <translation>任何值一经更改，就会立即测量。</translation>
    </message>
    <message>
        <source>The figures are for the values as they are now. Search to find the best ones.</source>
        <translation>这些数字对应当前的取值。搜索可找出最佳取值。</translation>
    </message>
    <message>
        <source>Reset the values to search</source>
        <translation>重置要搜索的值</translation>
    </message>
    <message>
        <source>A search leaves alone what you have set: %1.</source>
        <translation>搜索不会改动你已设置的值：%1。</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>Measuring may move gigabytes over the network.</source>
        <translation>测量可能通过网络传输数 GB 的数据。</translation>
    </message>
    <message>
        <source>Measure now</source>
        <translation>立即测量</translation>
    </message>
</context>
<context>
    <name>sw::Measurements</name>
    <message>
        <source>Reading %1</source>
        <translation>正在读取 %1</translation>
    </message>
    <message>
        <source>Loading %1.</source>
        <translation>正在加载 %1。</translation>
    </message>
    <message>
        <source>Choose the target</source>
        <translation>选择目标模型</translation>
    </message>
    <message>
        <source>Searching for the values that the drafter was trained with.</source>
        <translation>正在搜索草稿模型训练时所用的值。</translation>
    </message>
    <message>
        <source>Use the measured values</source>
        <translation>使用实测值</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>正在读取</translation>
    </message>
    <message>
        <source>Recording</source>
        <translation>正在录制</translation>
    </message>
    <message>
        <source>Searching</source>
        <translation>正在搜索</translation>
    </message>
</context>
<context>
    <name>sw::MessageBar</name>
    <message>
        <source>Ignore</source>
        <translation>忽略</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>sw::OverviewPage</name>
    <message>
        <source>Overview</source>
        <translation>概览</translation>
    </message>
    <message>
        <source>Drafter and target</source>
        <translation>草稿模型与目标模型</translation>
    </message>
    <message>
        <source>Files and metadata</source>
        <translation>文件与元数据</translation>
    </message>
    <message>
        <source>Target layers that it reads</source>
        <translation>它读取的目标模型层</translation>
    </message>
    <message>
        <source>Point at any other layer for its description.</source>
        <translation>把指针移到其他层上可查看其说明。</translation>
    </message>
    <message>
        <source>Assumptions</source>
        <translation>计算前提</translation>
    </message>
</context>
<context>
    <name>sw::PageBar</name>
    <message>
        <source>Config</source>
        <translation>配置</translation>
    </message>
    <message>
        <source>Tensors</source>
        <translation>张量</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>概览</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>测量</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>启动</translation>
    </message>
</context>
<context>
    <name>sw::PairTable</name>
    <message>
        <source>Drafter and target</source>
        <translation>草稿模型与目标模型</translation>
    </message>
    <message>
        <source>No target is named yet.</source>
        <translation>尚未指定目标模型。</translation>
    </message>
    <message>
        <source>Choose the target</source>
        <translation>选择目标模型</translation>
    </message>
    <message>
        <source>Drafter</source>
        <translation>草稿模型</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标模型</translation>
    </message>
    <message>
        <source>the drafter&apos;s is a guess</source>
        <translation>草稿模型的值是猜测的</translation>
    </message>
    <message>
        <source>Open it in a tab</source>
        <translation>在标签页中打开</translation>
    </message>
</context>
<context>
    <name>sw::Panes</name>
    <message>
        <source>Show the tensors</source>
        <translation>显示张量</translation>
    </message>
    <message>
        <source>Show the inspector</source>
        <translation>显示详情面板</translation>
    </message>
</context>
<context>
    <name>sw::RecordDialog</name>
    <message>
        <source>Add &amp;long texts, which can show a sliding window (much slower)</source>
        <translation>加入长文本，可用于发现滑动窗口（慢得多）(&amp;L)</translation>
    </message>
    <message>
        <source>Let transformers run the &amp;code in the target&apos;s folder</source>
        <translation>允许 transformers 运行目标模型文件夹中的代码(&amp;C)</translation>
    </message>
    <message>
        <source>Record the target</source>
        <translation>录制目标模型</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>浏览…</translation>
    </message>
    <message>
        <source>Target&apos;s &amp;folder</source>
        <translation>目标模型文件夹(&amp;F)</translation>
    </message>
    <message>
        <source>The folder with its weights, or host:/path</source>
        <translation>含有其权重的文件夹，或 host:/path</translation>
    </message>
    <message>
        <source>&amp;Save as</source>
        <translation>保存为(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Prompts</source>
        <translation>提示词(&amp;P)</translation>
    </message>
    <message>
        <source>Built in: chat, code, mathematics and Chinese</source>
        <translation>内置：对话、代码、数学和中文</translation>
    </message>
    <message>
        <source>python3, if it has torch and transformers</source>
        <translation>python3（如果装有 torch 和 transformers）</translation>
    </message>
    <message>
        <source>P&amp;ython</source>
        <translation>Python(&amp;Y)</translation>
    </message>
    <message>
        <source>Record</source>
        <translation>录制</translation>
    </message>
    <message>
        <source>The target answers some prompts once, in your own Python, on a GPU if one is free. The recording keeps the answers and every layer&apos;s output, so it can take many gigabytes; its size is shown before it is written.</source>
        <translation>目标模型会在你自己的 Python 中把一些提示词回答一遍，有空闲 GPU 时就使用 GPU。录制文件保存这些回答和每一层的输出，因此可能占用许多 GB；写入前会先显示其大小。</translation>
    </message>
</context>
<context>
    <name>sw::RemoteBrowser</name>
    <message>
        <source>&amp;Up</source>
        <translation>上一级(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Open</source>
        <translation>打开(&amp;O)</translation>
    </message>
    <message>
        <source>Ch&amp;oose</source>
        <translation>选择(&amp;O)</translation>
    </message>
    <message>
        <source>A host of your SSH config, or user@host:port</source>
        <translation>SSH 配置中的主机，或 user@host:port</translation>
    </message>
    <message>
        <source>Your home folder</source>
        <translation>你的主目录</translation>
    </message>
    <message>
        <source>Files on the host</source>
        <translation>主机上的文件</translation>
    </message>
    <message>
        <source>&amp;Host</source>
        <translation>主机(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Path</source>
        <translation>路径(&amp;P)</translation>
    </message>
    <message>
        <source>This Co&amp;mputer…</source>
        <translation>本机(&amp;M)…</translation>
    </message>
    <message>
        <source>Up</source>
        <translation>上一级</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>停止(&amp;S)</translation>
    </message>
    <message>
        <source>Co&amp;nnect</source>
        <translation>连接(&amp;N)</translation>
    </message>
    <message>
        <source>Waiting for the host…</source>
        <translation>正在等待主机响应…</translation>
    </message>
    <message>
        <source>Your own ssh makes the connection, with your keys and your config. No secret is stored.</source>
        <translation>连接由你自己的 ssh 建立，使用你的密钥和配置。不会保存任何机密信息。</translation>
    </message>
    <message>
        <source>This folder is empty.</source>
        <translation>此文件夹是空的。</translation>
    </message>
    <message>
        <source>Double-click a folder to enter it. With nothing selected, this folder is chosen.</source>
        <translation>双击文件夹可进入。未选中任何项时，将选择当前文件夹。</translation>
    </message>
</context>
<context>
    <name>sw::RepairDialog</name>
    <message>
        <source>Rebuild the index</source>
        <translation>重建索引</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Replace</source>
        <translation>替换(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Write</source>
        <translation>写入(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;To</source>
        <translation>保存到(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Browse…</source>
        <translation>浏览(&amp;B)…</translation>
    </message>
    <message>
        <source>Copy to</source>
        <translation>复制到</translation>
    </message>
    <message>
        <source>Only the drafter is copied, not the target beside it.</source>
        <translation>只复制草稿模型，不复制与它放在一起的目标模型。</translation>
    </message>
    <message>
        <source>Replaces %1 with an index that lists the tensors as the files hold them.</source>
        <translation>将用按文件实际内容列出张量的索引替换 %1。</translation>
    </message>
    <message>
        <source>Writes %1, which lists the tensors as the files hold them.</source>
        <translation>将写入 %1，按文件的实际内容列出张量。</translation>
    </message>
    <message>
        <source>The weights stay as they are.</source>
        <translation>权重保持不变。</translation>
    </message>
    <message>
        <source>Copy without the wrappers</source>
        <translation>去掉包装名并复制</translation>
    </message>
    <message>
        <source>Copies the weights into a new or empty folder, under the names that loaders expect: %1 becomes %2. The originals stay as they are.</source>
        <translation>把权重复制到新文件夹或空文件夹，并使用加载程序预期的名称：%1 变为 %2。原文件保持不变。</translation>
    </message>
    <message>
        <source>Copy as safetensors</source>
        <translation>复制为 safetensors</translation>
    </message>
    <message>
        <source>Copies the weights into a new or empty folder as safetensors, with their config and tokenizer. The originals stay as they are.</source>
        <translation>把权重以 safetensors 格式连同配置和分词器复制到新的或空的文件夹中。原文件保持不变。</translation>
    </message>
</context>
<context>
    <name>sw::ResultsView</name>
    <message>
        <source>Acceptance by position</source>
        <translation>各位置的接受率</translation>
    </message>
    <message>
        <source>Which target layer fits each tap</source>
        <translation>各抽取层与哪个目标模型层吻合</translation>
    </message>
    <message>
        <source>Tokens a step</source>
        <translation>每步 token 数</translation>
    </message>
    <message>
        <source>&amp;Block size</source>
        <translation>块大小(&amp;B)</translation>
    </message>
    <message>
        <source>1.00 means that no draft is accepted.</source>
        <translation>1.00 表示没有任何草稿被接受。</translation>
    </message>
    <message>
        <source>measuring</source>
        <translation>正在测量</translation>
    </message>
    <message>
        <source>now %1</source>
        <translation>当前为 %1</translation>
    </message>
    <message>
        <source>was %1</source>
        <translation>原为 %1</translation>
    </message>
    <message>
        <source>Greedy decoding, on %1 prompts.</source>
        <translation>贪心解码，基于 %1 条提示词。</translation>
    </message>
    <message>
        <source>Draft tokens after the first %1 add less than 2%.</source>
        <translation>前 %1 个之后的草稿 token 带来的增益不足 2%。</translation>
    </message>
    <message>
        <source>Draft token %1 is accepted in %2% of the steps.</source>
        <translation>第 %1 个草稿 token 在 %2% 的步骤中被接受。</translation>
    </message>
    <message>
        <source>Steps that accept the draft token at each position</source>
        <translation>各位置上草稿 token 被接受的步骤占比</translation>
    </message>
    <message>
        <source>Steps that accept the draft token at each position: now (grey) and found (blue)</source>
        <translation>各位置上草稿 token 被接受的步骤占比：当前（灰色）与搜索结果（蓝色）</translation>
    </message>
    <message>
        <source>Steps that accept the draft token at each position: before the search (grey) and now (blue)</source>
        <translation>各位置上草稿 token 被接受的步骤占比：搜索前（灰色）与当前（蓝色）</translation>
    </message>
    <message>
        <source>A tap is one target layer that the drafter reads.</source>
        <translation>抽取层是草稿模型读取的一个目标模型层。</translation>
    </message>
    <message>
        <source>The stronger the blue, the better the fit; underlined layers are as good. Click one to try it.</source>
        <translation>蓝色越浓，越吻合；带下划线的层同样好。单击某一层即可尝试。</translation>
    </message>
    <message>
        <source>Click a layer to try it.</source>
        <translation>单击某一层即可尝试。</translation>
    </message>
    <message>
        <source>What was found</source>
        <translation>搜索结果</translation>
    </message>
    <message>
        <source>The search began at</source>
        <translation>搜索起始值</translation>
    </message>
    <message>
        <source>Found</source>
        <translation>找到的值</translation>
    </message>
    <message>
        <source>As good: %1.</source>
        <translation>同样好的有：%1。</translation>
    </message>
</context>
<context>
    <name>sw::RoleLegend</name>
    <message>
        <source>Show only this role. Tensors: %L1</source>
        <translation>只显示此角色。张量数：%L1</translation>
    </message>
</context>
<context>
    <name>sw::ShareTable</name>
    <message>
        <source>%L1 parameters in %L2 bytes</source>
        <translation>%L1 个参数，共 %L2 字节</translation>
    </message>
    <message>
        <source>Parameters by role</source>
        <translation>按角色统计参数量</translation>
    </message>
    <message>
        <source>Parameters by dtype</source>
        <translation>按数据类型统计参数量</translation>
    </message>
    <message>
        <source>Scales and other quantisation data take bytes, but count as no parameters.</source>
        <translation>缩放因子和其他量化数据占用空间，但不计入参数量。</translation>
    </message>
</context>
<context>
    <name>sw::StackPicture</name>
    <message>
        <source>The layers of %1</source>
        <translation>%1 的各层</translation>
    </message>
</context>
<context>
    <name>sw::StatisticsView</name>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Min</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>Abs max</source>
        <translation>最大绝对值</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>Std</source>
        <translation>标准差</translation>
    </message>
    <message>
        <source>NaN, inf</source>
        <translation>NaN、inf</translation>
    </message>
    <message>
        <source>Zeros</source>
        <translation>零值数</translation>
    </message>
    <message>
        <source>Read All Values</source>
        <translation>读取全部数值</translation>
    </message>
    <message>
        <source>Statistics of every tensor</source>
        <translation>每个张量的统计信息</translation>
    </message>
    <message>
        <source>Sort by the largest value, the deviation or the count of NaNs to find the odd one out.</source>
        <translation>按最大值、标准差或 NaN 个数排序，即可找出异常的张量。</translation>
    </message>
    <message>
        <source>The example has no weights, and so no values.</source>
        <translation>示例没有权重，因此也没有数值。</translation>
    </message>
    <message>
        <source>Reading the values</source>
        <translation>正在读取数值</translation>
    </message>
</context>
<context>
    <name>sw::StatusLine</name>
    <message>
        <source>Show config.json</source>
        <translation>显示 config.json</translation>
    </message>
    <message>
        <source>%1 tokens a step</source>
        <translation>每步 %1 个 token</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>正在测量…</translation>
    </message>
</context>
<context>
    <name>sw::TabStrip</name>
    <message>
        <source>Open checkpoints</source>
        <translation>已打开的检查点</translation>
    </message>
    <message>
        <source>Close the tab</source>
        <translation>关闭标签页</translation>
    </message>
</context>
<context>
    <name>sw::TapMap</name>
    <message>
        <source>The target layer that each tap reads</source>
        <translation>每个抽取层读取的目标模型层</translation>
    </message>
    <message>
        <source>Up and Down choose a tap. Left and Right move it.</source>
        <translation>用上、下方向键选择抽取层，用左、右方向键移动它。</translation>
    </message>
    <message>
        <source>%1 is as good</source>
        <translation>%1 同样好</translation>
    </message>
    <message>
        <source>%1 others are as good</source>
        <translation>另有 %1 个同样好</translation>
    </message>
    <message>
        <source>Tap %1</source>
        <translation>抽取层 %1</translation>
    </message>
    <message>
        <source>Target layer %1: click to try it</source>
        <translation>目标模型第 %1 层：单击即可尝试</translation>
    </message>
    <message>
        <source>Target layer %1 lies beyond the next tap. Move that one first.</source>
        <translation>目标模型第 %1 层越过了相邻的抽取层。请先移动那个抽取层。</translation>
    </message>
</context>
<context>
    <name>sw::TargetBox</name>
    <message>
        <source>The model that the drafter drafts for</source>
        <translation>草稿模型为哪个模型生成草稿</translation>
    </message>
    <message>
        <source>%1 (published)</source>
        <translation>%1（已发布）</translation>
    </message>
    <message>
        <source>Not named</source>
        <translation>未指定</translation>
    </message>
    <message>
        <source>From a model folder…</source>
        <translation>来自模型文件夹…</translation>
    </message>
    <message>
        <source>From a config.json…</source>
        <translation>来自 config.json…</translation>
    </message>
    <message>
        <source>From a remote host…</source>
        <translation>来自远程主机…</translation>
    </message>
    <message>
        <source>Known models whose sizes match</source>
        <translation>尺寸匹配的已知模型</translation>
    </message>
    <message>
        <source>In your Hugging Face cache</source>
        <translation>Hugging Face 缓存中的模型</translation>
    </message>
    <message>
        <source>Other known models</source>
        <translation>其他已知模型</translation>
    </message>
    <message>
        <source>Choose the target</source>
        <translation>选择目标模型</translation>
    </message>
</context>
<context>
    <name>sw::TaskProgress</name>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>%p%, %1 left</source>
        <translation>%p%，剩余 %1</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>sw::TensorInspector</name>
    <message>
        <source>Read</source>
        <translation>读取</translation>
    </message>
    <message>
        <source>Selected tensor</source>
        <translation>所选张量</translation>
    </message>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>Inspect the values…</source>
        <translation>查看数值…</translation>
    </message>
    <message>
        <source>Go to the extreme value</source>
        <translation>转到极值</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Select a tensor to see what its shape means.</source>
        <translation>选择一个张量，查看其形状的含义。</translation>
    </message>
    <message>
        <source>%L1 parameters in %L2 bytes</source>
        <translation>%L1 个参数，共 %L2 字节</translation>
    </message>
    <message>
        <source>From byte %1 of %2</source>
        <translation>从 %2 的第 %1 字节起</translation>
    </message>
    <message>
        <source>What its shape means</source>
        <translation>形状的含义</translation>
    </message>
    <message>
        <source>In the file</source>
        <translation>在文件中</translation>
    </message>
</context>
<context>
    <name>sw::TensorModel</name>
    <message>
        <source>mixed</source>
        <translation>混合</translation>
    </message>
    <message>
        <source>%1 (%2% of the checkpoint)</source>
        <translation>%1（占检查点的 %2%）</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Params</source>
        <translation>参数量</translation>
    </message>
    <message>
        <source>Bytes</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>A group sums the tensors shown in it. The bar is the share of the whole checkpoint.</source>
        <translation>分组的数值是其中所显示张量的总和。条形表示在整个检查点中的占比。</translation>
    </message>
    <message>
        <source>Scales and other quantisation data count as no parameters.</source>
        <translation>缩放因子和其他量化数据不计入参数量。</translation>
    </message>
</context>
<context>
    <name>sw::TensorPane</name>
    <message>
        <source>Fold repeats</source>
        <translation>折叠重复项</translation>
    </message>
    <message>
        <source>Filter tensors</source>
        <translation>筛选张量</translation>
    </message>
    <message>
        <source>Show layers or experts that are alike as one row</source>
        <translation>把结构相同的层或专家显示为一行</translation>
    </message>
    <message>
        <source>%L1 of %L2</source>
        <translation>%L1 / %L2</translation>
    </message>
    <message>
        <source>Clear the filter</source>
        <translation>清除筛选</translation>
    </message>
    <message>
        <source>Filter: words, layers.3.*, re:, dtype:, shape:, shard:</source>
        <translation>筛选：关键词、layers.3.*、re:、dtype:、shape:、shard:</translation>
    </message>
    <message>
        <source>A tensor must pass every word (Ctrl+F):
q_proj: part of its name
layers.3.*.down_proj: a glob
re:experts\.1[0-9]\.: a regular expression
dtype:F32, shape:4096x* or shard:3</source>
        <translation>张量必须满足每一个筛选词（Ctrl+F）：
q_proj：名称的一部分
layers.3.*.down_proj：通配符模式
re:experts\.1[0-9]\.：正则表达式
dtype:F32、shape:4096x* 或 shard:3</translation>
    </message>
    <message>
        <source>Tree</source>
        <translation>树形</translation>
    </message>
    <message>
        <source>List</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>Statistics</source>
        <translation>统计</translation>
    </message>
    <message>
        <source>&amp;Expand All Below</source>
        <translation>展开所有下级(&amp;E)</translation>
    </message>
    <message>
        <source>Show It in Every &amp;Layer</source>
        <translation>在每一层中显示(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Inspect Values…</source>
        <translation>查看数值(&amp;I)…</translation>
    </message>
</context>
<context>
    <name>sw::TensorValues</name>
    <message>
        <source>Reading the values…</source>
        <translation>正在读取数值…</translation>
    </message>
    <message>
        <source>Select a tensor to see its values.</source>
        <translation>选择一个张量，查看其数值。</translation>
    </message>
    <message>
        <source>NaN %L1 · inf %L2 · zeros %L3</source>
        <translation>NaN %L1 · inf %L2 · 零 %L3</translation>
    </message>
    <message>
        <source>No finite values</source>
        <translation>没有有限值</translation>
    </message>
    <message>
        <source>magnitudes %1 to %2</source>
        <translation>绝对值 %1 至 %2</translation>
    </message>
    <message>
        <source>min %1 · max %2</source>
        <translation>最小 %1 · 最大 %2</translation>
    </message>
    <message>
        <source>mean %1 · std %2</source>
        <translation>均值 %1 · 标准差 %2</translation>
    </message>
</context>
<context>
    <name>sw::TensorView</name>
    <message>
        <source>Tensors</source>
        <translation>张量</translation>
    </message>
    <message>
        <source>No tensor matches. Plain words look only at names; for others, try dtype:F32, shape:4096x* or shard:3. Esc clears the filter.</source>
        <translation>没有匹配的张量。普通关键词只匹配名称；要按其他条件筛选，可尝试 dtype:F32、shape:4096x* 或 shard:3。按 Esc 清除筛选。</translation>
    </message>
</context>
<context>
    <name>sw::ValueTable</name>
    <message>
        <source>Row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Values from &amp;row</source>
        <translation>起始行(&amp;R)</translation>
    </message>
    <message>
        <source>c&amp;olumn</source>
        <translation>起始列(&amp;O)</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>That is element %1, if the low nibble comes first, as in PyTorch.</source>
        <translation>如果像 PyTorch 那样低 4 位在前，这就是元素 %1。</translation>
    </message>
    <message>
        <source>That is element %1. A click on the map also moves here.</source>
        <translation>这是元素 %1。单击热力图也可以跳转到相应位置。</translation>
    </message>
</context>
<context>
    <name>sw::ValuesDialog</name>
    <message>
        <source>Zoom &amp;in</source>
        <translation>放大(&amp;I)</translation>
    </message>
    <message>
        <source>Or the wheel, or +. Drag to move.</source>
        <translation>也可用滚轮或 +。拖动可平移。</translation>
    </message>
    <message>
        <source>Zoom o&amp;ut</source>
        <translation>缩小(&amp;U)</translation>
    </message>
    <message>
        <source>Or the wheel, or −</source>
        <translation>也可用滚轮或 −</translation>
    </message>
    <message>
        <source>&amp;Whole</source>
        <translation>全图(&amp;W)</translation>
    </message>
    <message>
        <source>Or 0</source>
        <translation>也可按 0</translation>
    </message>
    <message>
        <source>Read &amp;all values</source>
        <translation>读取全部数值(&amp;A)</translation>
    </message>
    <message>
        <source>Go to the e&amp;xtreme value</source>
        <translation>转到极值(&amp;X)</translation>
    </message>
    <message>
        <source>Histogram (logarithmic counts)</source>
        <translation>直方图（对数计数）</translation>
    </message>
    <message>
        <source>Root mean square of the columns for each target layer read</source>
        <translation>所读取的每个目标模型层对应各列的均方根</translation>
    </message>
    <message>
        <source>Values of the selected tensor</source>
        <translation>所选张量的数值</translation>
    </message>
</context>
<context>
    <name>sw::VerdictBar</name>
    <message>
        <source>Unchecked.</source>
        <translation>未检查。</translation>
    </message>
    <message>
        <source>Broken: 1 error.</source>
        <translation>有错误：共 1 个。</translation>
    </message>
    <message>
        <source>Broken: %L1 errors.</source>
        <translation>有错误：共 %L1 个。</translation>
    </message>
    <message>
        <source>Its files are damaged, so what is shown may be incomplete.</source>
        <translation>它的文件已损坏，因此显示的内容可能不完整。</translation>
    </message>
    <message>
        <source>Engines will fail on it, or run it wrongly.</source>
        <translation>引擎会因此失败，或以错误的方式运行它。</translation>
    </message>
    <message>
        <source>Show the Errors</source>
        <translation>显示错误</translation>
    </message>
    <message>
        <source>Fix All</source>
        <translation>全部修复</translation>
    </message>
    <message>
        <source>A better config was found.</source>
        <translation>找到了更好的配置。</translation>
    </message>
    <message>
        <source>The search is done.</source>
        <translation>搜索已完成。</translation>
    </message>
    <message>
        <source>It gains %1% more tokens a step than the one that the search began with.</source>
        <translation>与搜索开始时的配置相比，它每步得到的 token 多 %1%。</translation>
    </message>
    <message>
        <source>Use its values to replace the guesses with measurements.</source>
        <translation>使用搜索得到的值，以实测值取代猜测值。</translation>
    </message>
    <message>
        <source>Use These Values</source>
        <translation>使用这些值</translation>
    </message>
    <message>
        <source>1 value needs you.</source>
        <translation>有 1 个值需要你处理。</translation>
    </message>
    <message>
        <source>%1 values need you.</source>
        <translation>有 %1 个值需要你处理。</translation>
    </message>
    <message>
        <source>The weights do not record them. Name the target first: it settles several.</source>
        <translation>权重中没有记录这些值。请先指定目标模型，这样可确定其中几个。</translation>
    </message>
    <message>
        <source>Choose the Target</source>
        <translation>选择目标模型</translation>
    </message>
    <message>
        <source>Fix or confirm: %1.</source>
        <translation>请修复或确认：%1。</translation>
    </message>
    <message>
        <source>Measuring could not settle %1. Confirm or correct it.</source>
        <translation>测量未能确定 %1。请确认或更正。</translation>
    </message>
    <message>
        <source>The weights do not record them. If one is wrong, the server starts but gains less speed.</source>
        <translation>权重中没有记录这些值。如果其中有误，服务器仍能启动，但加速效果会变差。</translation>
    </message>
    <message>
        <source>The weights do not record them. If one is wrong, the model loads but writes worse text.</source>
        <translation>权重中没有记录这些值。如果其中有误，模型仍能加载，但生成的文本会变差。</translation>
    </message>
    <message>
        <source>Show the Progress</source>
        <translation>显示进度</translation>
    </message>
    <message>
        <source>Search for Them</source>
        <translation>搜索这些值</translation>
    </message>
    <message>
        <source>Measure Them</source>
        <translation>测量这些值</translation>
    </message>
    <message>
        <source>Go to It</source>
        <translation>转到该项</translation>
    </message>
    <message>
        <source>Go to the First</source>
        <translation>转到第一项</translation>
    </message>
    <message>
        <source>Every value that matters is known, but Checks has warnings.</source>
        <translation>所有重要的值均已知，但“检查”页中有警告。</translation>
    </message>
    <message>
        <source>Every value that matters is known.</source>
        <translation>所有重要的值均已知。</translation>
    </message>
    <message>
        <source>Ready to export.</source>
        <translation>已就绪，可以导出。</translation>
    </message>
    <message>
        <source>Engines see it only once you export.</source>
        <translation>导出之后，引擎才能看到它。</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Ready for %1.</source>
        <translation>已就绪，可用于 %1。</translation>
    </message>
    <message>
        <source>Ready.</source>
        <translation>已就绪。</translation>
    </message>
    <message>
        <source>Show the Launch Command</source>
        <translation>显示启动命令</translation>
    </message>
    <message>
        <source>Show Which</source>
        <translation>查看是哪些</translation>
    </message>
    <message>
        <source>Ready, if its config is right.</source>
        <translation>就绪，前提是其配置正确。</translation>
    </message>
    <message>
        <source>Some values cannot be checked, and differ from those of a published drafter with the same shapes.</source>
        <translation>有些值无法检查，且与形状相同的已发布草稿模型不同。</translation>
    </message>
    <message>
        <source>The weights do not record %1.</source>
        <translation>权重中没有记录 %1。</translation>
    </message>
    <message>
        <source>Measure It</source>
        <translation>测量它</translation>
    </message>
</context>
<context>
    <name>sw::VerifyPanel</name>
    <message>
        <source>Verify the &amp;Weights</source>
        <translation>校验权重(&amp;W)</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Expected SHA-256</source>
        <translation>预期的 SHA-256</translation>
    </message>
    <message>
        <source>Optional: the publisher&apos;s SHA-256, or one for each shard</source>
        <translation>可选：发布者提供的 SHA-256，或每个分片各一个</translation>
    </message>
    <message>
        <source>Verifying</source>
        <translation>正在校验</translation>
    </message>
    <message>
        <source>Cancelled. The weights have not been verified.</source>
        <translation>已取消。权重未经校验。</translation>
    </message>
    <message>
        <source>Only the headers have been read. Verifying reads every value, to find NaNs and zeroed stretches.</source>
        <translation>目前只读取了文件头。校验会读取全部数值，以查找 NaN 和被清零的区段。</translation>
    </message>
    <message>
        <source>Press Verify to go ahead.</source>
        <translation>按“校验”继续。</translation>
    </message>
    <message>
        <source>Reading every value…</source>
        <translation>正在读取全部数值…</translation>
    </message>
    <message>
        <source>No damage was found.</source>
        <translation>未发现损坏。</translation>
    </message>
    <message>
        <source>The weights did not pass. The faults are listed above.</source>
        <translation>权重未通过校验。问题已在上方列出。</translation>
    </message>
    <message>
        <source>The weights could not be verified in full.</source>
        <translation>未能完整校验权重。</translation>
    </message>
    <message>
        <source>SHA-256 of %1: %2</source>
        <translation>%1 的 SHA-256：%2</translation>
    </message>
    <message>
        <source>The values of the weights were not read.</source>
        <translation>未读取权重的数值。</translation>
    </message>
</context>
<context>
    <name>sw::WelcomePage</name>
    <message>
        <source>Recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>Recent files</source>
        <translation>最近打开的文件</translation>
    </message>
    <message>
        <source>&amp;Remove from the List</source>
        <translation>从列表中移除(&amp;R)</translation>
    </message>
    <message>
        <source>See what is in a checkpoint, and write the config.json that it should have come with.</source>
        <translation>查看检查点的内容，并写出它本应附带的 config.json。</translation>
    </message>
    <message>
        <source>Or drop a safetensors, PyTorch or GGUF file, or its folder, here. Weights are never changed.</source>
        <translation>也可以将 safetensors、PyTorch 或 GGUF 文件或其文件夹拖到此处。权重绝不会被修改。</translation>
    </message>
</context>
</TS>
