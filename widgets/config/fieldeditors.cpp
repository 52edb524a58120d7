#include "widgets/config/fieldeditors.h"

#include "core/inference/fields/fieldvalue.h"
#include "widgets/common/labels.h"
#include "widgets/common/surface.h"
#include "widgets/common/words.h"
#include "widgets/config/layerstrip.h"
#include "widgets/document/document.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>

namespace sw {

namespace {

std::optional<std::int64_t> settledSize(const Document& document, const char* key)
{
    return integerOf(valueAt(document.resolution().facts, key));
}

class TextEditor : public FieldEditor {
public:
    TextEditor(Document& document, const FieldSpec& spec) : FieldEditor(document, spec), m_edit(new QLineEdit)
    {
        m_edit->setFont(fixedFont());
        m_edit->setTextMargins(3, 1, 3, 1);
        // JSON needs more room than the column has.
        if (spec.type == FieldType::Object) {
            adopt(m_edit);
            m_mainControl = m_edit;
        } else {
            fillWith(m_edit);
        }
        connect(m_edit, &QLineEdit::textEdited, this,
                [this](const QString& text) { m_document.setField(m_spec.key, text.toStdString()); });
        connect(m_edit, &QLineEdit::editingFinished, this, [this] {
            if (m_edit->text().trimmed().isEmpty() && m_document.choices().edits.contains(m_spec.key))
                m_document.resetField(m_spec.key);
            m_document.endEditing();
        });
    }

    QWidget* wideControl() const override { return m_spec.type == FieldType::Object ? m_edit : nullptr; }

    void display(const Field& field) override
    {
        m_edit->setPlaceholderText(field.isRequired ? FieldEditor::tr("needs a value") : FieldEditor::tr("not set"));
        const auto edit = m_document.choices().edits.find(m_spec.key);
        const bool isEdited = edit != m_document.choices().edits.end();
        const std::string typed = m_edit->text().toStdString();
        // What is being typed stays as it is for as long as it means the current value.
        if (isEdited
                ? typed == edit->second
                : m_edit->hasFocus() && field.effective.isKnown() && parseValue(m_spec, typed) == field.effective.value)
            return;
        m_edit->setText(QString::fromStdString(isEdited                    ? edit->second
                                               : field.effective.isKnown() ? formatValue(field.effective.value)
                                                                           : ""));
        if (!m_edit->hasFocus())
            m_edit->setCursorPosition(0);
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        const auto* key = dynamic_cast<QKeyEvent*>(event);
        if (!key || watched != m_edit)
            return FieldEditor::eventFilter(watched, event);
        // A line edit would keep these for its own history, and the window's Undo would never fire.
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo) ||
            key->keyCombination() == (Qt::CTRL | Qt::Key_Y))
            return true;
        const auto number = m_spec.type == FieldType::Integer ? integerOf(field().effective.value) : std::nullopt;
        if (event->type() != QEvent::KeyPress || !number || (key->key() != Qt::Key_Up && key->key() != Qt::Key_Down))
            return false;
        m_document.setField(m_spec.key, std::to_string(std::clamp(*number + (key->key() == Qt::Key_Up ? 1 : -1),
                                                                  m_spec.minimum, m_spec.maximum)));
        return true;
    }

private:
    QLineEdit* m_edit;
};

/// The ids as text, and the target's layers as a strip in which a click moves the nearest tap.
class TapEditor final : public TextEditor {
public:
    TapEditor(Document& document, const FieldSpec& spec)
        : TextEditor(document, spec), m_strip(new LayerStrip(LayerStrip::Style::Taps))
    {
        adopt(m_strip, u"-strip"_s);
        connect(m_strip, &LayerStrip::picked, this, &TapEditor::moveTapTo);
        connect(m_strip, &LayerStrip::pickingEnded, &document, &Document::endEditing);
    }

    QWidget* wideControl() const override { return m_strip; }

    void display(const Field& field) override
    {
        TextEditor::display(field);
        const std::set<std::int64_t> tapped = taps();
        QList<LayerStrip::Cell> cells;
        for (std::int64_t layer = 0; layer < std::min(depth(), m_spec.maximum + 1); ++layer)
            cells.append({tapped.contains(layer),
                          {},
                          FieldEditor::tr("Target layer %1: click to read it in place of the nearest one").arg(layer)});
        m_strip->setVisible(!cells.isEmpty());
        m_strip->setCells(std::move(cells));
    }

private:
    std::int64_t depth() const { return settledSize(m_document, "num_target_layers").value_or(0); }

    std::set<std::int64_t> taps() const
    {
        std::set<std::int64_t> ids;
        for (const Json& id : field().effective.value) {
            if (const auto number = integerOf(id))
                ids.insert(*number);
        }
        return ids;
    }

    void moveTapTo(int layer)
    {
        std::set<std::int64_t> ids = taps();
        const auto wanted = static_cast<std::size_t>(
            settledSize(m_document, "tap_count").value_or(std::max<std::int64_t>(std::ssize(ids), 1)));
        if (ids.contains(layer) && ids.size() <= wanted)
            return;
        // A tap that is out of range has no cell to click, so it goes first.
        const auto distance = [&](std::int64_t id) { return id < 0 || id >= depth() ? -1 : std::abs(id - layer); };
        const bool hasTooMany = ids.size() > wanted;
        if (ids.size() >= wanted)
            ids.erase(std::ranges::min_element(ids, {}, distance));
        if (!hasTooMany)
            ids.insert(layer);
        m_document.setField(m_spec.key, formatValue(ids));
    }

    LayerStrip* m_strip;
};

class LayerTypesEditor final : public FieldEditor {
public:
    LayerTypesEditor(Document& document, const FieldSpec& spec)
        : FieldEditor(document, spec), m_strip(new LayerStrip(LayerStrip::Style::Toggles))
    {
        constexpr std::int64_t kMostInLine = 6;
        if (settledSize(document, "num_hidden_layers") > kMostInLine) {
            m_summary = new ElidedLabel;
            fillWith(m_summary);
            m_summary->setObjectName({});
            adopt(m_strip);
            m_mainControl = m_strip;
        } else {
            fillWith(m_strip);
        }
        connect(m_strip, &LayerStrip::picked, this, [this](int layer) {
            Json changed = types();
            changed[layer] = changed[layer] == kSlidingAttention ? kFullAttention : kSlidingAttention;
            commit(formatValue(changed));
        });
    }

    QWidget* wideControl() const override { return m_summary ? m_strip : nullptr; }

    void display(const Field& field) override
    {
        if (m_summary)
            m_summary->setText(shown(summariseValue(field.effective.value)));
        QList<LayerStrip::Cell> cells;
        for (const Json& type : types()) {
            const bool slides = type == kSlidingAttention;
            const QString description =
                slides ? FieldEditor::tr("Layer %1 has a sliding window: click for full attention")
                       : FieldEditor::tr("Layer %1 has full attention: click for a sliding window");
            cells.append({slides, shown(stringOf(type)).left(1).toUpper(), description.arg(cells.size())});
        }
        m_strip->setCells(std::move(cells));
    }

private:
    /// One for each layer, whatever the current value holds.
    Json types() const
    {
        std::vector<std::string> types = stringsOf(field().effective.value);
        types.resize(settledSize(m_document, "num_hidden_layers").value_or(0), kFullAttention);
        return types;
    }

    LayerStrip* m_strip;
    /// Stands in line with the label when the strip needs the whole width.
    QLabel* m_summary = nullptr;
};

class ChoiceEditor final : public FieldEditor {
public:
    ChoiceEditor(Document& document, const FieldSpec& spec) : FieldEditor(document, spec), m_box(new QComboBox)
    {
        fillWith(m_box);

        m_box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        for (const std::string& choice :
             spec.type == FieldType::Boolean ? std::vector<std::string>{"true", "false"} : spec.choices)
            m_box->addItem(shown(choice));
        connect(m_box, &QComboBox::textActivated, this, [this](const QString& text) { commit(text.toStdString()); });
    }

    void display(const Field& field) override
    {
        m_box->setPlaceholderText(field.isRequired ? FieldEditor::tr("choose") : FieldEditor::tr("not set"));
        m_box->setCurrentIndex(m_box->findText(shown(formatValue(field.effective.value))));
    }

private:
    QComboBox* m_box;
};

} // namespace

FieldEditor* FieldEditor::create(Document& document, const FieldSpec& spec)
{
    if (spec.key == "target_layer_ids")
        return new TapEditor(document, spec);
    if (spec.type == FieldType::LayerTypes)
        return new LayerTypesEditor(document, spec);
    if (spec.type == FieldType::Boolean || (spec.type == FieldType::String && !spec.choices.empty()))
        return new ChoiceEditor(document, spec);
    return new TextEditor(document, spec);
}

FieldEditor::FieldEditor(Document& document, const FieldSpec& spec) : m_document(document), m_spec(spec) {}

void FieldEditor::adopt(QWidget* control, const QString& suffix)
{
    control->setObjectName(shown(m_spec.key) + suffix);
    control->setAccessibleName(translated(m_spec.label));
    control->setAccessibleDescription(translated(m_spec.risk));
    control->installEventFilter(this);
    ignoreStrayWheel(control);
}

void FieldEditor::fillWith(QWidget* control)
{
    adopt(control);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(control);
    m_mainControl = control;
}

const Field& FieldEditor::field() const
{
    return *findField(m_document.resolution().fields, m_spec.key);
}

void FieldEditor::commit(const std::string& text)
{
    m_document.setField(m_spec.key, text);
    m_document.endEditing();
}

bool FieldEditor::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::FocusIn)
        m_document.selectField(m_spec.key);

    return QWidget::eventFilter(watched, event);
}

} // namespace sw
