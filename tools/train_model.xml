<tool id="recombtools_train_model" name="Train a model" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>of meiotic hotspots from your own data</description>
    <macros>
        <import>macros.xml</import>
        <import>learning_macros.xml</import>
    </macros>
    <expand macro="about">
        <edam_operation>operation_2423</edam_operation>
    </expand>
    <command detect_errors="exit_code"><![CDATA[
        @FUNCTIONS@
        train-model --method '$task.method'
        @LEARNING@
        $optional('--name', $card.name)
        $optional('--organism', $card.organism)
        $optional('--credit', $card.credit)
        $optional('--held-out', $card.held_out)
        -o '$model'
        && recombtools models '$model' > '$summary'
    ]]></command>
    <inputs>
        <conditional name="task">
            <param argument="--method" type="select" label="What to learn">
                <expand macro="method_options"/>
            </param>
            <expand macro="when_landscape"/>
            <expand macro="when_orf_context"/>
            <expand macro="when_rf_dymhc"/>
            <expand macro="when_pstnp_svm"/>
            <expand macro="when_custom"/>
        </conditional>
        <expand macro="limits"/>
        <section name="card" title="Describe the model, for reports" expanded="false">
            <param argument="--name" type="text" optional="true" label="Name">
                <expand macro="plain_text"/>
            </param>
            <param argument="--organism" type="text" optional="true" label="Organism">
                <expand macro="plain_text"/>
            </param>
            <param argument="--credit" type="text" optional="true" label="Who measured the training data">
                <expand macro="plain_text"/>
            </param>
            <param argument="--held-out" type="data" format="json" optional="true" label="Held-out figures" help="The JSON from Evaluate, for the same method and data."/>
        </section>
        <expand macro="seed"/>
    </inputs>
    <outputs>
        <data name="model" format="zip" label="${tool.name} on ${on_string}: model"/>
        <data name="summary" format="txt" label="${tool.name} on ${on_string}: summary"/>
        <expand macro="curve_output"/>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <conditional name="task">
                <param name="method" value="rf-dymhc"/>
                <conditional name="examples">
                    <param name="kind" value="sequences"/>
                    <param name="hot" value="hot.fa" ftype="fasta"/>
                    <param name="cold" value="cold.fa" ftype="fasta"/>
                </conditional>
                <param name="trees" value="50"/>
            </conditional>
            <section name="card">
                <param name="name" value="=cmd() &lt;b&gt; $HOME"/>
            </section>
            <output name="model" ftype="zip">
                <assert_contents>
                    <has_archive_member path="model.json"/>
                </assert_contents>
            </output>
            <output name="summary">
                <assert_contents>
                    <has_text text="out-of-bag"/>
                    <has_text text="=cmd() &lt;b&gt; $HOME"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="2">
            <conditional name="task">
                <param name="method" value="orf-context"/>
                <conditional name="genome">
                    <param name="source" value="history"/>
                    <param name="fasta" value="chrI.fa.gz" ftype="fasta.gz"/>
                </conditional>
                <param name="hotspots" value="hotspots.bed" ftype="bed"/>
                <param name="hot" value="hot_genes.bed" ftype="bed"/>
                <param name="cold" value="cold_genes.bed" ftype="bed"/>
                <param name="steps" value="10"/>
            </conditional>
            <output name="summary">
                <assert_contents>
                    <has_text text="orf-context"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Learns from your data, and saves a model for **Scan a genome**, **Score regions** and **Score variants**.

If you have a genome-wide map (Spo11 oligos, CC-seq or DMC1 peaks), learn **a break map**. It needs no gene annotation.
Everything outside the hotspots counts as cold, so under *Limit to some regions* leave out whatever was not measured,
such as repeats. Chromosomes with no hotspot at all are left out by themselves.

The other methods learn from a set of hot and a set of cold examples. Use **Evaluate** to find out how good a method is.

@BREAKS@
    ]]></help>
    <expand macro="citations"/>
</tool>
